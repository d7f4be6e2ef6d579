"""Times a peer's tree and its nearest points, for main.go: peers.py fcpw|libigl FOLDER."""

import json
import os
import sys
import time

os.environ["IGL_NUM_THREADS"] = "1"
os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})  # fcpw has no setting for its threads

import fcpw
import igl
import numpy as np


def with_fcpw(vertices, triangles, points):
    vertices, triangles, points = (np.asfortranarray(a) for a in (vertices, triangles, points))
    radii, found = np.full(len(points), np.inf, np.float32), fcpw.interaction_3D_list()
    start = time.process_time()
    scene = fcpw.scene_3D()
    scene.set_object_count(1)
    scene.set_object_vertices(vertices, 0)
    scene.set_object_triangles(triangles, 0)
    scene.build(fcpw.aggregate_type.bvh_surface_area, True)
    built = time.process_time()
    scene.find_closest_points(points, radii, found)
    return start, built, time.process_time(), sum(f.d for f in found)


def with_libigl(vertices, triangles, points):
    vertices, triangles, points = vertices.astype(np.float64), triangles.astype(np.int64), points.astype(np.float64)
    start = time.process_time()
    tree = igl.AABB()
    tree.init(vertices, triangles)
    built = time.process_time()
    squares, _, _ = tree.squared_distance(vertices, triangles, points)
    return start, built, time.process_time(), np.sqrt(squares).sum()


peer, folder = {"fcpw": with_fcpw, "libigl": with_libigl}[sys.argv[1]], sys.argv[2]
arrays = (np.fromfile(f"{folder}/{name}", kind).reshape(-1, 3) for name, kind in (("vertices", "<f4"), ("triangles", "<i4"), ("points", "<f4")))
start, built, end, total = peer(*arrays)
print(json.dumps({"build": built - start, "query": end - built, "sum": total}))
