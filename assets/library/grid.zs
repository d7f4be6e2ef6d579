# Pictures and grids
#
# A grid is a matrix of numbers, with row 0 at the top and column 0 at the left.

# The greys of a PNG or a JPEG, from 0 for black to 1 for white. A photograph is turned as the
# camera was held, and what is transparent is white. The path is relative to the script.
# Example: relief(image("sample:mountains.png").fit(300, 200), 60, 1, 6)
fn image(path) { _image(path) }

# A grid of zeros, for map to fill.
# Example: steps = map(grid(6, 8), fn(row, col, value) { mod(row + col, 4) / 3 })
# relief(steps, 80, 2, 12)
fn grid(rows, cols) { _grid(rows, cols) }

# A new grid, with f(row, col, value) in each cell. The function is compiled once, and may use
# parameters and other grids. Its arguments are fields, so choose with < and >, and not with ==.
# Example: photo = image("sample:mountains.png").fit(300, 200)
# relief(map(photo, fn(row, col, value) { floor(6value) / 6 }), 60, 1, 8)
fn map(g, f) { _map(g, f) }

# The middle of a grid, cropped to the proportions of rows by cols and averaged down to that
# size. Five cells to the millimetre are as many as a printer shows.
# Example: relief(image("sample:mountains.png").fit(30, 30), 60, 1, 12)
fn fit(g, rows, cols) { _fit(g, rows, cols) }

# The number of rows of a grid.
# Example: g = grid(3, 8)
# rect(10cols(g), 10rows(g))
fn rows(g) { _grid_size(g)[0] }

# The number of columns of a grid.
# Example: g = grid(8, 3)
# rect(10cols(g), 10rows(g))
fn cols(g) { _grid_size(g)[1] }

# The value of a grid at u across and v up, both from 0 to 1. Each cell's value is at its centre,
# and is blended with its neighbours' in between. Beyond the edge it is that of the edge.
# Example: photo = image("sample:mountains.png")
# grey = sample(photo, x / 60 + 0.5, y / 90 + 0.5)
# rect(60, 90, round: 6).color(grey, grey, grey)
fn sample(g, u, v) { _sample(g, u, v) }

# A plate, centred in x and y, that rises from z = 0: to low where the grid is 0, and to high
# where it is 1. It is width across, and as deep as the grid's proportions make it.
# Example: waves = map(grid(200, 200), fn(row, col, value) { cos(length([row, col] - 99.5) / 4) })
# relief(waves, 80, 4, 6)
fn relief(g, width, low, high) {
  size = _positive(width, "width") * [1, rows(g) / cols(g)]
  if rows(g) * cols(g) > 1e6 & _exceeds(cols(g), 10width) {
    _warn("the grid is finer than a printer shows, and its grain can make an export take minutes",
      "average it down to five cells to the millimetre first, with fit(g, rows, cols)")
  }
  top = _size(low, "low") + (_size(high, "high") - low) * sample(g, x / size.x + 0.5, y / size.y + 0.5)
  _shape(max(abs(x) - size.x / 2, abs(y) - size.y / 2, -z, z - top))
}
