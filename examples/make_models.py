#!/usr/bin/env python3
"""Writes the examples' models: animated_character/assets/robot.glb and model_viewer/assets/windmill.glb."""
import sys
from math import atan2, cos, pi, sin
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "games/common/art"))
sys.dont_write_bytecode = True

from gltf_writer import Gltf, turn
from round_shapes import grid, pebble


def hose(x, top, bottom, radius, upper, lower):
    """A limb that bends smoothly in its middle."""
    def vertex(row, around):
        share = min(max((row - 2) / 4, 0), 1)
        return ([x + radius * sin(around), top + (bottom - top) * row / 8, radius * cos(around)],
                [sin(around), 0, cos(around)], [upper if share < 1 else 0, lower if share > 0 else 0, 0, 0],
                [1 - share, share, 0, 0])
    return grid(9, 10, vertex)


def cone(top, top_radius, bottom, bottom_radius, sides=24):
    slope = atan2(bottom_radius - top_radius, top - bottom)
    def vertex(row, around):
        y, radius = (bottom, bottom_radius) if row else (top, top_radius)
        return ([radius * sin(around), y, radius * cos(around)],
                [cos(slope) * sin(around), sin(slope), cos(slope) * cos(around)])
    return grid(2, sides, vertex)


def robot():
    file = Gltf()
    shell = file.material("shell", [0.85, 0.85, 0.82], 0.35)
    paint = file.material("paint", [0.9, 0.22, 0.03], 0.4)
    steel = file.material("steel", [0.25, 0.26, 0.3], 0.35, metallic=1)
    visor = file.material("visor", [0.01, 0.012, 0.02], 0.15)
    light = file.material("light", [0.05, 0.7, 1], 0.5, glow=4)

    places = [(0, 0, 0)]
    def joint(name, parent, *place):
        places.append(place)
        return file.node(name, parent, translation=[a - b for a, b in zip(place, places[parent])])
    root = file.node("robot")
    hips = joint("hips", root, 0, 0.7, 0)
    chest = joint("chest", hips, 0, 0.8, 0)
    head = joint("head", chest, 0, 1.24, 0)
    parts = {
        shell: [pebble((0, 0.99, 0), (0.22, 0.21, 0.15), 0.55, chest), pebble((0, 1.43, 0), (0.25, 0.19, 0.2), 0.5, head)],
        paint: [pebble((0, 0.72, 0), (0.18, 0.09, 0.12), 0.6, hips), pebble((0, 1.0, -0.18), (0.15, 0.15, 0.07), 0.4, chest),
                pebble((0, 1.43, 0), (0.29, 0.07, 0.07), 0.5, head), pebble((0, 1.76, 0), (0.03,) * 3, 1, head, 8)],
        steel: [hose(0, 1.75, 1.6, 0.008, head, head), hose(0, 1.3, 1.15, 0.06, head, chest)],
        visor: [pebble((0, 1.43, 0.12), (0.2, 0.125, 0.1), 0.45, head)],
        light: [pebble((0, 1.03, 0.145), (0.04, 0.04, 0.015), 1, chest, 12)],
    }
    limbs = []
    for side, name in (1, "left"), (-1, "right"):
        shoulder = joint(f"{name} shoulder", chest, 0.28 * side, 1.12, 0)
        elbow = joint(f"{name} elbow", shoulder, 0.28 * side, 0.92, 0)
        thigh = joint(f"{name} thigh", hips, 0.11 * side, 0.68, 0)
        knee = joint(f"{name} knee", thigh, 0.11 * side, 0.4, 0)
        limbs.append((side, shoulder, elbow, thigh, knee))
        parts[steel] += [hose(0.28 * side, 1.12, 0.72, 0.035, shoulder, elbow), hose(0.11 * side, 0.68, 0.1, 0.045, thigh, knee)]
        parts[paint] += [pebble(places[shoulder], (0.075,) * 3, 1, shoulder, 12),
                         pebble((0.11 * side, 0.07, 0.04), (0.08, 0.07, 0.14), 0.5, knee, 12)]
        parts[shell] += [pebble((0.28 * side, 0.7, 0), (0.06, 0.085, 0.07), 0.7, elbow, 12)]

    unbind = [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1] for x, y, z in places]
    skin = file.add("skins", {"joints": list(range(len(places))), "inverseBindMatrices": file.accessor(unbind)})
    file.node("body", mesh=file.mesh(parts), skin=skin)
    pupils = [pebble((x, 0, 0), (0.03, 0.05, 0.012), 0.8, sides=12) for x in (-0.08, 0.08)]
    eyes = file.node("eyes", head, translation=[0, 0.2, 0.213], mesh=file.mesh({light: pupils}, lambda p: [0, -0.9 * p[1], 0]))

    def stride(swing, lean, bounce):
        def pose(phase):
            at = {(hips, "translation"): [0, 0.7 + bounce * (cos(2 * phase) - 1), 0],
                  (chest, "rotation"): turn("x", lean), (head, "rotation"): turn("x", -lean / 2)}
            for side, shoulder, elbow, thigh, knee in limbs:
                at[thigh, "rotation"] = turn("x", -swing * side * sin(phase) - lean)
                at[knee, "rotation"] = turn("x", swing * (1 + side * cos(phase + 0.4)) * 0.9)
                at[shoulder, "rotation"] = turn("x", swing * side * sin(phase))
                at[elbow, "rotation"] = turn("x", -0.3 - 4 * lean)
            return at
        return pose

    def idle(phase):
        return stride(0, 0.02 * sin(2 * phase), 0.004)(phase) | {
            (head, "rotation"): turn("y", 0.4 * sin(phase)), (eyes, "weights"): [float(abs(phase - pi) < 0.01)]}

    def wave(phase):
        _, shoulder, elbow, _, _ = limbs[1]
        return stride(0, 0, 0.01)(phase) | {
            (shoulder, "rotation"): turn("z", -1.9), (elbow, "rotation"): turn("z", -0.6 + 0.5 * sin(phase)),
            (head, "rotation"): turn("z", -0.15), (eyes, "weights"): [0.5]}

    file.clip("idle", 4, idle, keys=32)
    file.clip("walk", 0.8, stride(0.5, 0.04, 0.02))
    file.clip("run", 0.5, stride(0.85, 0.25, 0.03))
    file.clip("wave", 0.6, wave)
    file.save(HERE / "animated_character/assets/robot.glb")


def windmill():
    file = Gltf()
    grass = file.material("grass", [0.14, 0.36, 0.06], 0.95)
    leaves = file.material("leaves", [0.04, 0.17, 0.05], 0.9)
    plaster = file.material("plaster", [0.85, 0.8, 0.7], 0.9)
    copper = file.material("copper", [0.9, 0.42, 0.25], 0.3, metallic=1)
    wood = file.material("wood", [0.16, 0.07, 0.03], 0.7)
    cloth = file.material("cloth", [0.75, 0.1, 0.06], 0.9)
    window = file.material("window", [1, 0.6, 0.15], 0.3, glow=3)
    bushes = [(2.3, 1.2, 0.55), (2.8, 0.3, 0.4), (-2.3, 0.9, 0.6), (-1.7, -1.9, 0.75), (1.6, -2.2, 0.5)]
    mill = file.node("mill", mesh=file.mesh({
        grass: [pebble((0, -0.3, 0), (3.8, 0.4, 3.8), 0.8, sides=32)],
        leaves: [pebble((x, r * 0.6, z), (r, r * 0.85, r), 1, sides=12) for x, z, r in bushes],
        plaster: [cone(4.2, 0.9, 0, 1.45)],
        copper: [pebble((0, 4.3, 0), (1.05, 0.95, 1.05), 1, sides=24), cone(6, 0, 5.2, 0.09, 8)],
        wood: [cone(4.25, 1.1, 3.9, 0.92), cone(0.4, 1.38, 0, 1.56), pebble((0, 0.7, 1.25), (0.36, 0.72, 0.28), 0.3)],
        window: [pebble((0, y, 0), (reach, 0.24, 0.16), 0.3, sides=8) for y, reach in ((1.7, 1.33), (3, 1.15))]}))
    hub = file.node("sails", mill, translation=[0, 4.3, 1.45], mesh=file.mesh({wood: [pebble((0, 0, -0.2), (0.18, 0.18, 0.4), 0.7)]}))
    sail = file.mesh({
        wood: [pebble((0, 1.4, 0), (0.05, 1.45, 0.05), 0.1, sides=8)] +
              [pebble((0.34, 0.7 + 0.5 * i, 0.03), (0.4, 0.02, 0.02), 0.1, sides=8) for i in range(5)],
        cloth: [pebble((0.38, 1.7, 0), (0.33, 1.05, 0.015), 0.05, sides=8)]})
    for i in range(4):
        file.node(f"sail {i + 1}", hub, rotation=turn("z", pi / 2 * i), mesh=sail)
    file.clip("turn", 8, lambda phase: {(hub, "rotation"): turn("z", phase)}, keys=4)
    file.save(HERE / "model_viewer/assets/windmill.glb")


robot()
windmill()
