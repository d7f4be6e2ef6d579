# A quaternion Julia set, to six steps. Its intervals are so loose that they rule out little.
q = [1.3x, 1.3y, 1.3z, 0.1]
for step in range(6) {
  q = [q[0]^2 - q[1]^2 - q[2]^2 - q[3]^2, 2q[0] * q[1], 2q[0] * q[2], 2q[0] * q[3]] + [-0.3, 0.5, 0.2, 0.1]
}
sum(square(q)) < 4
