"""librsvg and ezdxf read the outlines, and NumPy the field."""

import math

import ezdxf
import ezdxf.math
import ezdxf.path
import ezdxf.recover
import numpy as np
import png
from numpy.testing import assert_allclose

from exports import ExportTest, run

# The plate is from (0, 0) to (40, 20). Its hole is at the top left, and its mark at the bottom right.
PLATE = """
part((rect(40, 20, round: 4).move(20, 10) - circle(3).move(8, 14)).color("red"), "cut")
part((circle(3) & x < 1.5).move(30, 6).color("blue"), "Größe <1/2>")
"""
PLATE_AREA = 800 - 16 * (4 - math.pi)
MARK_AREA = 6 * math.pi + 1.5 * math.sqrt(6.75)


class Rsvg(ExportTest):
    PIXELS_PER_MM = 20

    def check(self, svg):
        dpi = str(25.4 * self.PIXELS_PER_MM)
        width, height, rows, _ = png.Reader(bytes=run("rsvg-convert", "--dpi-x", dpi, "--dpi-y", dpi, input=svg)).asRGBA8()
        assert_allclose([width, height], np.array([40, 20]) * self.PIXELS_PER_MM, atol=1)
        pixels = np.array(list(rows)).reshape(height, width, 4)

        def inked(channel):
            row, column = np.nonzero((pixels[..., 3] > 16) & (pixels[..., channel] > 200))
            return (column + 0.5) / self.PIXELS_PER_MM, 20 - (row + 0.5) / self.PIXELS_PER_MM

        x, y = inked(0)
        beyond = abs(np.array([x - 20, y - 10])) - [[16], [6]]
        off_edge = abs(np.hypot(*beyond.clip(0)) - 4)
        off_hole = abs(np.hypot(x - 8, y - 14) - 3)
        self.assertLess(np.minimum(off_edge, off_hole).max(), 0.08)
        self.assertGreater((off_edge < 0.08).sum(), 110 * self.PIXELS_PER_MM)
        self.assertGreater((off_hole < 0.08).sum(), 18 * self.PIXELS_PER_MM)
        x, y = inked(2)
        self.assertLess(abs(np.maximum(np.hypot(x - 30, y - 6) - 3, x - 31.5)).max(), 0.08)
        assert_allclose([x.min(), x.max(), y.min(), y.max()], [27, 31.5, 3, 9], atol=0.08)

    def test_size_and_orientation(self):
        self.check(self.export(PLATE, "svg").read_bytes())

    def test_notices_wrong_units_and_a_flip(self):
        svg = self.export(PLATE, "svg").read_bytes()
        for spoiled in svg.replace(b'mm"', b'px"'), svg.replace(b"<g ", b'<g transform="matrix(1 0 0 -1 0 -20)" '):
            self.assertRaises(AssertionError, self.check, spoiled)


class Ezdxf(ExportTest):
    def read(self, path):
        document = ezdxf.readfile(path)
        for audit in document.audit(), ezdxf.recover.readfile(path)[1]:
            self.assertEqual([entry.message for entry in audit.errors + audit.fixes], [])
        self.assertEqual(document.units, ezdxf.units.MM)
        return document

    def test_plate(self):
        document = self.read(self.export(PLATE, "dxf"))
        mark, hole, edge = document.modelspace()
        assert_allclose([*hole.dxf.center, hole.dxf.radius], [8, 14, 0, 3], atol=1e-4)
        for path, pieces, area in (mark, 2, MARK_AREA), (edge, 8, PLATE_AREA):
            self.assertEqual((path.closed, len(path)), (True, pieces))
            assert_allclose(ezdxf.math.area(ezdxf.path.make_path(path).flattening(1e-4)), area, rtol=1e-3)
        layers = [document.layers.get(entity.dxf.layer) for entity in (mark, hole, edge)]
        self.assertEqual([(layer.dxf.name, tuple(layer.rgb), layer.color) for layer in layers],
                         [("Größe _1_2_", (0, 0, 255), 5), ("cut", (255, 0, 0), 1), ("cut", (255, 0, 0), 1)])

    def test_open_curve(self):
        [curve] = self.read(self.export("y = sin(x)", "dxf", "--bounds", "-5,-2,5,2")).modelspace()
        self.assertFalse(curve.closed)
        x, y, _ = np.array([p.xyz for p in ezdxf.path.make_path(curve).flattening(1e-4)]).T
        assert_allclose(y, np.sin(x), atol=0.006)
        assert_allclose([x.min(), x.max()], [-5, 5], atol=1e-4)

    def test_indexed_colors_are_near_the_true_ones(self):
        script = "for i in range(27) { circle(0.3).move(x: i).color(i % 3 / 2, floor(i / 3) % 3 / 2, floor(i / 9) / 2) }"
        for layer in self.read(self.export(script, "dxf")).layers:
            if layer.rgb and layer.color != 7 and min(layer.rgb) < 255:  # 7 is black on paper, and white on a screen
                assert_allclose(ezdxf.colors.aci2rgb(layer.color), layer.rgb, atol=40, err_msg=layer.dxf.name)

    def test_notices_a_missing_line_type(self):
        path = self.export(PLATE, "dxf")
        path.write_bytes(path.read_bytes().replace(b"100\r\nAcDbCircle", b"  6\r\nMissing\r\n100\r\nAcDbCircle"))
        self.assertRaises(AssertionError, self.read, path)


class NumPy(ExportTest):
    def test_field_at_the_cells_centres(self):
        field = np.load(self.export("x + 10y + 100z", "npy", "--bounds", "0,1,2,4,4,4", "--cell", "1"))
        self.assertEqual((field.shape, field.dtype), ((2, 3, 4), np.float32))
        z, y, x = np.mgrid[2:4, 1:4, 0:4] + 0.5
        assert_allclose(field, x + 10 * y + 100 * z)
