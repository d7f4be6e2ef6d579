"""Renders a job of bench/photo twice with Mitsuba, and prints the lesser processor time, for loading the scene and rendering it."""

import json
import os
import sys
import time

import mitsuba as mi
import numpy as np

mi.set_variant("scalar_rgb")
mi.set_log_level(mi.LogLevel.Error)
Transform = mi.ScalarTransform4f


def vec(v):
    return np.array([v["X"], v["Y"], v["Z"]])


def rgb(values):
    return {"type": "rgb", "value": [float(v) for v in values]}


def axes(azimuth, elevation):
    """Right, up, and towards something that is at those angles."""
    a, e = np.radians([azimuth, elevation])
    right, towards = np.array([np.cos(a), np.sin(a), 0]), np.array([np.sin(a) * np.cos(e), -np.cos(a) * np.cos(e), np.sin(e)])
    return right, np.cross(towards, right), towards


def environment(rig, azimuth, rows=512, fine=3):
    """The sky and the lamps, as a map whose pole is z. What the floor hides is black, so that no sample is spent on it."""
    within = (np.arange(fine) + 0.5) / fine
    down = (np.arange(rows)[:, None] + within - 0.5).reshape(-1, 1) * np.pi / (rows - 1)
    around = (np.arange(2 * rows)[:, None] + within).reshape(1, -1) * np.pi / rows
    way = np.stack(np.broadcast_arrays(np.sin(down) * np.sin(around), np.sin(down) * np.cos(around), np.cos(down)), -1)
    light = vec(rig["Horizon"]) + way[..., 2:] * (vec(rig["Zenith"]) - vec(rig["Horizon"]))
    for lamp in rig["Lamps"]:
        right, up, towards = axes(azimuth + lamp["Azimuth"], lamp["Elevation"])
        half_width, half_height = np.radians([lamp["Width"], lamp["Height"]]) / 2
        inside = (abs(way @ right) < way @ towards * np.tan(half_width)) & (abs(way @ up) < way @ towards * np.tan(half_height))
        light[inside] += vec(lamp["Light"]) * np.pi / (4 * np.arcsin(np.sin(half_width) * np.sin(half_height)))
    light[way[..., 2] < -0.01] = 0
    pixels = light.reshape(rows, fine, 2 * rows, fine, 3).mean((1, 3)).astype(np.float32)
    return {"type": "envmap", "bitmap": mi.Bitmap(pixels), "to_world": Transform().rotate([1, 0, 0], 90)}


def bsdf(material, srgb):
    srgb = np.array(srgb)
    color = rgb(np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4))
    if material["Transmission"]:
        return {"type": "dielectric", "int_ior": material["IOR"], "ext_ior": 1.0}
    if material["Metallic"]:  # the one that has Schlick's Fresnel term
        return {"type": "principled", "base_color": color, "metallic": 1.0, "roughness": material["Roughness"]}
    return {
        "type": "roughplastic",
        "distribution": "ggx",
        "alpha": material["Roughness"] ** 2,
        "int_ior": material["IOR"],
        "ext_ior": 1.0,
        "diffuse_reflectance": color,
    }


def describe(job):
    camera, path = job["Camera"], os.path.join(job["Folder"], "mesh.obj")
    target, radius = np.array(camera["View"]["Center"]), camera["View"]["Radius"]
    _, up, towards = axes(camera["Azimuth"], camera["Elevation"])
    model = {"type": "obj", "filename": path, "face_normals": not job["IsSmooth"]}
    bottom = mi.load_dict(model).bbox().min[2]
    return {
        "type": "scene",
        "integrator": {"type": "path", "max_depth": 65},
        "sensor": {
            "type": "perspective",
            "fov": float(np.degrees(2 * np.arctan(radius / camera["Distance"]))),
            "fov_axis": "y",
            "to_world": Transform().look_at(list(target + towards * camera["Distance"]), list(target), list(up)),
            "film": {"type": "hdrfilm", "width": job["Size"]["X"], "height": job["Size"]["Y"], "rfilter": {"type": "tent"}},
            "sampler": {"type": job["Sampler"], "sample_count": job["Given"]},
        },
        "light": environment(job["Rig"], camera["Azimuth"]),
        "model": model | {"bsdf": bsdf(job["Material"], job["SRGB"])},
        "floor": {
            "type": "rectangle",
            "to_world": Transform().translate([0, 0, bottom - 1e-4 * radius]).scale(1000 * radius),
            "bsdf": {"type": "diffuse", "reflectance": rgb(vec(job["Floor"]))},
        },
    }


def main():
    job = json.load(sys.stdin)
    description, times = describe(job), []
    for seed in range(2):
        start = time.process_time()
        picture = mi.render(mi.load_dict(description), seed=seed)
        times.append(time.process_time() - start)
        np.array(picture, np.float64).tofile(os.path.join(job["Folder"], str(seed)))
    print(min(times))


main()
