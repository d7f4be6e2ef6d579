# Text

# Words as a 2D shape, with capitals size high. "\n" starts another line, and a number is
# written out. The font is "Noto Sans" or "Noto Sans Bold", which are built in, the name
# of an installed font, or the path of a .ttf, .otf or .ttc file. With align "left" the
# text starts at x = 0, and with "right" it ends there; y = 0 is halfway up its capitals,
# or its lines. spacing times size is added between letters, and baselines are leading
# times size apart.
# Example: text("Zero\nset", 10, "Noto Sans Bold", leading: 1.3).extrude(3)
fn text(string, size, font = "Noto Sans", align = "center", spacing = 0, leading = 1.7) {
  _exact(_text(string, _positive(size, "size"), font, align, spacing, leading), size)
}
