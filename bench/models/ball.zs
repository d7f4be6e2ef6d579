# The simplest curved surface.
sphere(0.95)
