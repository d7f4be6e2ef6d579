"""Times offsets beside Manifold's Minkowski sum: compare.py ZEROSET [STL...]. "make bench-offset" runs it.

It rounds a turned box, and grows each mesh by 1 mm. Zeroset's time is that of a whole export, from the
start of its process. Manifold's is that of the operations alone. libigl measures both results.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from typing import Callable, NamedTuple

import igl
import manifold3d
import numpy as np
from manifold3d import Manifold

SAMPLES = 200_000


class Mesh(NamedTuple):
    vertices: np.ndarray
    triangles: np.ndarray


class Job(NamedTuple):
    name: str
    script: str
    with_manifold: Callable[[], Manifold]
    # The right answer is all that is within the radius of the core.
    core: Mesh
    radius: float


def read_stl(path):
    corners, triangles = igl.read_triangle_mesh(path)
    vertices, welded = np.unique(corners, axis=0, return_inverse=True)
    return Mesh(vertices, welded.reshape(-1)[triangles])


def mesh_of(solid):
    m = solid.to_mesh()
    return Mesh(np.array(m.vert_properties[:, :3], np.float64), np.array(m.tri_verts, np.int64))


def rounded_box():
    size, turn, radius = np.array([30.0, 20, 10]), (20, 30, 40), 2
    ball = Manifold.sphere(radius, 32)
    return Job(
        "a turned box, shrunk and grown by 2 mm",
        f"box({size[0]}, {size[1]}, {size[2]}).rotate{turn}.offset(-{radius}).offset({radius})",
        lambda: Manifold.cube(size, True).rotate(turn).minkowski_difference(ball).minkowski_sum(ball),
        mesh_of(Manifold.cube(size - 2 * radius, True).rotate(turn)),
        radius,
    )


def grown(path):
    mesh = read_stl(path)
    solid = Manifold(manifold3d.Mesh(mesh.vertices.astype(np.float32), mesh.triangles.astype(np.uint32)))
    # A finer ball is more exact, and slower in proportion to its faces.
    return Job(
        f"{os.path.basename(path)}, grown by 1 mm",
        f"mesh({json.dumps(os.path.abspath(path))}).offset(1)",
        lambda: solid.minkowski_sum(Manifold.sphere(1, 16)),
        mesh,
        1,
    )


def timed(work):
    """Gives what work does, its wall time, and its processor time on all threads and in any child."""

    def clocks():
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return np.array([time.perf_counter(), time.process_time() + children.ru_utime + children.ru_stime])

    start = clocks()
    result = work()
    return result, *(clocks() - start)


def points_on(mesh, random):
    """Gives the vertices, the middle of each triangle and edge, and random points by area."""
    corners = mesh.vertices[mesh.triangles]
    areas = np.linalg.norm(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]), axis=1)
    picked = corners[random.choice(len(areas), SAMPLES, p=areas / areas.sum())]
    within = np.einsum("ij,ijk->ik", random.dirichlet([1, 1, 1], SAMPLES), picked)
    middles = (corners + np.roll(corners, 1, axis=1)).reshape(-1, 3) / 2
    return np.concatenate([mesh.vertices, corners.mean(axis=1), middles, within])


def nearest(points, mesh):
    squares, _, feet = igl.point_mesh_squared_distance(points, *mesh)
    return np.sqrt(squares), feet


def true_surface(job):
    """Gives points that are outside the core, and exactly the radius from it."""
    random = np.random.default_rng(1)
    points = points_on(job.core, random)
    points += random.normal(scale=job.radius / 2, size=points.shape)
    distances, feet = nearest(points, job.core)
    points = feet + (points - feet) * (job.radius / distances[:, None])
    points = points[nearest(points, job.core)[0] > job.radius - 1e-9]
    return points[igl.fast_winding_number(*job.core, points) < 0.5]


def worst_error(job, truth, result):
    """Samples the Hausdorff distance: from the result to the right surface, and back."""
    distances, _ = nearest(points_on(result, np.random.default_rng(2)), job.core)
    return max(np.abs(distances - job.radius).max(), nearest(truth, result)[0].max())


def compare(zeroset, job, folder):
    output, truth = os.path.join(folder, "offset.stl"), true_surface(job)
    _, *our_times = timed(lambda: subprocess.run([zeroset, "export", "-e", job.script, "-o", output], check=True, stdout=subprocess.DEVNULL))
    theirs, *their_times = timed(lambda: mesh_of(job.with_manifold()))  # which is lazy until it is read
    for name, result, (wall, processor) in ("Zeroset", read_stl(output), our_times), ("Manifold", theirs, their_times):
        print(f"| {job.name} | {name} | {wall:.3g} | {processor:.3g} | {len(result.triangles):,} | {worst_error(job, truth, result):.4f} "
              f"| {their_times[1] / processor:.3g} |", flush=True)


print("| Job | Program | Seconds | Processor seconds | Triangles | Worst error, mm | Times as fast, by processor |\n|---|---|--:|--:|--:|--:|--:|")
with tempfile.TemporaryDirectory() as scratch:
    for job in [rounded_box(), *map(grown, sys.argv[2:])]:
        compare(sys.argv[1], job, scratch)
