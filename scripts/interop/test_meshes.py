"""PrusaSlicer, two versions of lib3mf, and assimp read the meshes."""

import ctypes
import json
import math
import re
import struct
import zipfile

import lib3mf
import numpy as np
from numpy.testing import assert_allclose

from exports import ExportTest, run

# No two sides are alike and nothing is centred, so that swapped or mirrored axes show.
PARTS = """
part((box(10, 20, 30) - cylinder(3, 40)).move(6, 12, 18).color("#ff0000"), "base")
part(box(4, 6, 8).move(20, 5, 7).color("#336699"), "lid & <cap>")
"""
NAMES = ["base", "lid & <cap>"]
BOXES = np.array([[[1, 2, 3], [11, 22, 33]], [[18, 2, 3], [22, 8, 11]]])
WHOLE_BOX = np.array([[1, 2, 3], [22, 22, 33]])
VOLUMES = np.array([6000 - 270 * math.pi, 192])
COLORS = np.array([[255, 0, 0], [0x33, 0x66, 0x99]])
# Its colour changes within one object.
STRIPED = 'box(10, 10, 10).color("red") + box(6, 6, 6).move(z: 7).color("blue")'
LATTICE = "abs(sin(x) * cos(y) + sin(y) * cos(z) + sin(z) * cos(x)) < 0.4 & sphere(8)"
MM, VOLUME_SHARE = 0.02, 0.01


def box_of(points):
    return [points.min(axis=0), points.max(axis=0)]


def volume_of(triangles):
    """Below zero if they are inside out."""
    return np.linalg.det(triangles).sum() / 6


def spoil_3mf(path, pattern, replacement):
    spoiled = path.with_name("spoiled.3mf")
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(spoiled, "w") as target:
        for name in source.namelist():
            target.writestr(name, re.sub(pattern, replacement, source.read(name), count=1))
    return spoiled


class PrusaSlicer(ExportTest):
    REPAIRS = {"degenerate_facets", "edges_fixed", "facets_removed", "facets_added", "facets_reversed", "backwards_edges", "open_edges"}

    def read(self, path):
        """Returns the figures of each object, and fails if one is not sound."""
        blocks = run("prusa-slicer", "--info", path).decode().split(f"[{path.name}]")[1:]
        objects = [dict(re.findall(r"(\w+) = +(\S+)", block)) for block in blocks]
        self.assertTrue(objects)
        for info in objects:
            self.assertEqual(info["manifold"], "yes")
            self.assertFalse(self.REPAIRS & info.keys(), info)
        return objects

    def check(self, info, box, volume):
        assert_allclose([[float(info[f"{end}_{axis}"]) for axis in "xyz"] for end in ("min", "max")], box, atol=MM)
        assert_allclose(float(info["volume"]), volume, rtol=VOLUME_SHARE)

    def test_stl(self):
        [info] = self.read(self.export(PARTS, "stl"))
        self.check(info, WHOLE_BOX, VOLUMES.sum())
        self.assertEqual(info["number_of_parts"], "2")

    def test_3mf(self):
        for info, box, volume in zip(self.read(self.export(PARTS, "3mf")), BOXES, VOLUMES, strict=True):
            self.check(info, box, volume)

    def test_lattice(self):
        for extension in "stl", "3mf":
            for flags in [], ["--tolerance", "0"]:
                with self.subTest(extension=extension, flags=flags):
                    self.read(self.export(LATTICE, extension, "--cell", "0.25", *flags))

    def test_notices_a_hole_and_a_flipped_triangle(self):
        path = self.export(PARTS, "stl", "--cell", "1")
        header, count, first, rest = (data := path.read_bytes())[:80], data[80:84], data[84:134], data[134:]
        fewer = struct.pack("<I", len(rest) // 50)
        flipped = first[:12] + first[24:36] + first[12:24] + first[36:]
        for spoiled in header + fewer + rest, header + count + flipped + rest:
            path.write_bytes(spoiled)
            self.assertRaises(AssertionError, self.read, path)


class Lib3mf2(ExportTest):
    def read(self, path):
        model = lib3mf.get_wrapper().CreateModel()
        reader = model.QueryReader("3mf")
        reader.SetStrictModeActive(True)
        reader.ReadFromFile(str(path))
        self.assertEqual(reader.GetWarningCount(), 0)
        self.assertEqual(model.GetUnit(), lib3mf.ModelUnit.MilliMeter)
        meshes, items = [], model.GetBuildItems()
        while items.MoveNext():
            meshes.append(model.GetMeshObjectByID(items.GetCurrent().GetObjectResourceID()))
            self.assertTrue(meshes[-1].IsManifoldAndOriented())
        return model, meshes

    def color(self, model, group, index):
        color = model.GetColorGroupByID(group).GetColor(index)
        return color.Red, color.Green, color.Blue

    def test_parts(self):
        model, meshes = self.read(self.export(PARTS, "3mf"))
        for mesh, name, box, color in zip(meshes, NAMES, BOXES, COLORS, strict=True):
            self.assertEqual(mesh.GetName(), name)
            assert_allclose(box_of(np.array([v.Coordinates[:] for v in mesh.GetVertices()])), box, atol=MM)
            assert_allclose(self.color(model, *mesh.GetObjectLevelProperty()[:2]), color)

    def test_colors_within_an_object(self):
        model, [mesh] = self.read(self.export(STRIPED, "3mf", "--cell", "0.5"))
        heights = np.array([v.Coordinates[2] for v in mesh.GetVertices()])
        colors = {}
        for triangle, paint in zip(mesh.GetTriangleIndices(), mesh.GetAllTriangleProperties(), strict=True):
            colors[heights[triangle.Indices[:]].mean()] = self.color(model, paint.ResourceID, paint.PropertyIDs[0])
        self.assertEqual([colors[min(colors)], colors[max(colors)]], [(255, 0, 0), (0, 0, 255)])

    def test_notices_a_hole_and_a_stray_attribute(self):
        path = self.export(PARTS, "3mf", "--cell", "1")
        self.assertRaises(AssertionError, self.read, spoil_3mf(path, rb"<triangle [^>]*>", b""))
        self.assertRaises(lib3mf.ELib3MFException, self.read, spoil_3mf(path, rb"<vertex ", b'<vertex stray="1" '))


class Lib3mf1(ExportTest):
    """Debian's version, which OpenSCAD uses, has only a C interface."""

    def call(self, function, *arguments):
        self.assertEqual(getattr(ctypes.CDLL("lib3MF.so.1"), "lib3mf_" + function)(*arguments), 0, function)

    def get(self, kind, function, *arguments):
        result = kind()
        self.call(function, *arguments, ctypes.byref(result))
        return result

    def count_meshes(self, path):
        pointer, number = ctypes.c_void_p, ctypes.c_int
        model = self.get(pointer, "createmodel")
        reader = self.get(pointer, "model_queryreader", model, b"3mf")
        self.call("reader_setstrictmodeactive", reader, 1)
        self.call("reader_readfromfileutf8", reader, bytes(path))
        self.assertEqual(self.get(number, "reader_getwarningcount", reader).value, 0)
        count, meshes = 0, self.get(pointer, "model_getmeshobjects", model)
        while self.get(number, "resourceiterator_movenext", meshes).value:
            mesh = self.get(pointer, "resourceiterator_getcurrent", meshes)
            self.assertTrue(self.get(number, "meshobject_ismanifoldandoriented", mesh).value)
            count += 1
        return count

    def test_parts_and_colors(self):
        self.assertEqual(self.count_meshes(self.export(PARTS, "3mf")), 2)
        self.assertEqual(self.count_meshes(self.export(STRIPED, "3mf", "--cell", "0.5")), 1)

    def test_notices_a_hole_and_a_stray_attribute(self):
        path = self.export(PARTS, "3mf", "--cell", "1")
        for pattern, replacement in (rb"<triangle [^>]*>", b""), (rb"<vertex ", b'<vertex stray="1" '):
            self.assertRaises(AssertionError, self.count_meshes, spoil_3mf(path, pattern, replacement))


class Assimp(ExportTest):
    def read(self, path):
        """Returns the triangles in the scene's coordinates, and the colour at each of their corners."""
        dump = path.with_suffix(".json")
        run("assimp", "export", path, dump, "-fassjson", "--pretransform-vertices", "--validate-data-structure")
        scene, triangles, colors = json.loads(dump.read_text()), [], []
        for mesh in scene["meshes"]:
            points = np.reshape(mesh["vertices"], (-1, 3))
            material = {p["key"]: p["value"] for p in scene["materials"][mesh["materialindex"]]["properties"]}
            tints = np.reshape(mesh["colors"][0], (-1, 4))[:, :3] if "colors" in mesh else np.ones_like(points)
            triangles.append(points[mesh["faces"]])
            colors.append((tints * material.get("$clr.base", [1, 1, 1])[:3])[mesh["faces"]])
        return np.concatenate(triangles), np.concatenate(colors)

    def read_glb(self, path):
        """glTF is in metres, with y up and the front towards +z, and its colours are linear."""
        triangles, linear = self.read(path)
        srgb = np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
        return 1000 * triangles[..., [0, 2, 1]] * [1, -1, 1], srgb

    def check_parts(self, triangles, colors):
        in_lid = triangles[:, 0, 0] > 15
        for own, box, volume, color in zip([~in_lid, in_lid], BOXES, VOLUMES, COLORS):
            assert_allclose(box_of(triangles[own].reshape(-1, 3)), box, atol=MM)
            assert_allclose(volume_of(triangles[own]), volume, rtol=VOLUME_SHARE)
            self.assertLess(abs(255 * colors[own] - color).max(), 1)

    def test_parts(self):
        for extension, read in ("obj", self.read), ("ply", self.read), ("glb", self.read_glb):
            with self.subTest(extension):
                self.check_parts(*read(self.export(PARTS, extension, "--cell", "0.25")))

    def test_colors_within_an_object(self):
        for extension, read in ("obj", self.read), ("ply", self.read), ("glb", self.read_glb):
            with self.subTest(extension):
                triangles, colors = read(self.export(STRIPED, extension, "--cell", "0.5"))
                heights = triangles[..., 2]
                assert_allclose(np.unique(colors[heights < -4], axis=0), [[1, 0, 0]], atol=0.01)
                assert_allclose(np.unique(colors[heights > 9], axis=0), [[0, 0, 1]], atol=0.01)

    def test_notices_a_wrong_scale(self):
        path = self.export(PARTS, "glb", "--cell", "0.25")
        path.write_bytes(path.read_bytes().replace(b"0.001", b"0.002"))
        triangles, colors = self.read_glb(path)
        self.assertRaises((AssertionError, ValueError), self.check_parts, triangles, colors)
