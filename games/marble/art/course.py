"""The course, which runs towards -z. Each stage starts at a spot, and returns where the next one starts.

The first word of a node's name gives its part in the game: ../course.cpp lists them."""
from math import atan2, cos, pi, sin

from facets import box, heading, lathe, oblong, polygon, ribbon
from gltf_writer import turn
from kit import AZURE, BRASS, CORAL, LIGHT, NAVY, PAINT, STONE, TEAL, WOOD, Spot, faceted, motions
from pieces import CHERRY, LANTERN, PINE, checkpoint, crag, gems, hoop, island, lanterns, path, tree


def ease(t):
    return (1 - cos(pi * min(max(t, 0), 1))) / 2


def straight(length):
    return lambda t: (0, 0, -length * t)


def plate(spot, door, *wire):
    """The wire leads through these (x, z) towards the door, and lights up with the plate."""
    corners = [(0, 0), *wire]
    strands = [box(abs(c - a) + 0.12, 0.03, abs(d - b) + 0.12, ((a + c) / 2, 0, (b + d) / 2), 0.005)
               for (a, b), (c, d) in zip(corners, corners[1:])]
    spot.put("frame", faceted({NAVY: [box(2.6, 0.02, 2.6, bevel=0.005)]}))
    spot.put(f"plate {door}", faceted({LIGHT: [box(2.1, 0.04, 2.1, bevel=0.01), *strands]}))


def slide(start):
    def curve(t):
        return 8 * ease(t), -2 * ease(t), -15 * t

    island(start, polygon(5, 8))
    checkpoint(start.by(z=1), "Roll to the shining hoop, and brake before the edges")
    lanterns(start.by(z=-4.1), 4.2)
    tree(start.by(-3.7, 0, -1.2), CHERRY)
    tree(start.by(3.7, 0, -1.2), CHERRY)
    top = start.by(z=-4.8)
    path(top, curve, 3.2, steps=24)
    gems(*(top.by(*curve(t)) for t in (0.1, 0.3, 0.5, 0.7)))
    return top.by(*curve(1)).by(z=0.2)


def drawbridge(start):
    middle, far_side = start.by(z=-6), start.by(z=-19)
    island(middle, oblong(14, 12, 2))
    checkpoint(start.by(z=-2), "The bridge stays down while there is weight on the plate")
    lanterns(middle.by(z=-5.2), 4.2)
    tree(middle.by(4.7, 0, -4.4), PINE)
    straps = [box(1.34, 0.16, 1.34, (0, y, 0), 0.02) for y in (-0.42, 0.42)]
    middle.by(0, 0.65, -0.5).put("crate", faceted({WOOD: [box(1.3, 1.3, 1.3)], BRASS: straps}))
    plate(middle.by(-4.4, 0, -0.5), "bridge", (0, -3), (4.4, -3), (4.4, -5.4))
    far_side.put("door bridge", faceted({CORAL: [box(3, 0.3, 7, (0, -0.15, 3.5))]}), rotation=turn("x", -1.2))
    far_side.put("opened bridge")
    gems(middle.by(5.5, 0, 3), middle.by(5.5, 0, -1), middle.by(-5.5, 0, 3.5), far_side.by(z=3.5))
    return far_side


def seesaw(start):
    island(start.by(z=-3), oblong(7, 6, 1))
    checkpoint(start.by(z=-2.5), "Slowly does it")
    pivot = start.by(0, 0.99, -10.97)
    # More of it is on the near side, so it comes back by itself.
    pivot.put("seesaw", faceted({CORAL: [box(2.8, 0.25, 9.2, (0, -0.125, 0.4))]}), rotation=turn("x", 0.2))
    pivot.by(y=-4).put("pier", faceted({STONE: [lathe(oblong(2.4, 1.6, 0.3), (3.7, 0.4), (0, 1), (-0.9, 1))]}))
    pivot.by(y=-4).put("cliff", crag(polygon(1.8, 6)))
    gems(pivot)
    return start.by(z=-15.2)


def carousel(start):
    middle = start.by(z=-7.5)
    island(middle, polygon(7.5, 16))
    middle.put("inlay", faceted({TEAL: [lathe(polygon(5.4, 32), (0.012, 1), (0, 1))]}))
    middle.put("ground", faceted({BRASS: [lathe(polygon(0.7, 12), (1.7, 0.1), (1.2, 1), (0, 1))]}))
    stripes = [box(0.5, 0.74, 0.49, (x, 0, 0), 0.1) for x in (-4.5, -3, -1.5, 1.5, 3, 4.5)]
    arm = middle.by(y=0.5).put("sweeper", faceted({PAINT: [box(10.6, 0.7, 0.45, bevel=0.1)], STONE: stripes}))
    motions[arm, "rotation"] = lambda phase: turn("y", 2 * phase)
    gems(*(middle.by(3.2 * sin(a), 0, 3.2 * cos(a)) for a in (pi / 6 + i * pi / 3 for i in range(6))))
    path(middle.by(z=-7.3), straight(2.4), 2.8)
    return middle.by(z=-9.5)


def ferry(start):
    crossing, rows = 12, 4
    island(start.by(z=-4), oblong(7, 8, 1))
    checkpoint(start.by(z=-1.5), "Clear the way, and wait for the ferry")
    bricks = [faceted({material: [box(0.9, 0.45, 0.45)]}) for material in (WOOD, PAINT)]
    for row in range(rows):
        for column in range(rows - row):
            start.by(0.95 * (column + row / 2 - 1.5), 0.225 + 0.45 * row, -4).put("toy", bricks[row % 2])

    berth = start.by(z=-10.05)
    kerbs = [box(0.2, 0.55, 4, (x, 0.25, 0)) for x in (-1.9, 1.9)]
    deck = berth.put("ferry", faceted({CORAL: [box(4, 0.4, 4, (0, -0.2, 0))], BRASS: kerbs}))
    # It waits at each end.
    motions[deck, "translation"] = lambda phase: berth.by(x=-crossing * ease(1.35 - 1.7 * abs(phase / pi - 1)))
    gems(berth.by(x=-4), berth.by(x=-8))
    return berth.by(-crossing, 0, -2.05)


def dominoes(start):
    count = 21

    def curve(t):
        return -5.5 * ease(1.3 * t - 0.3), 0, -13 * t

    island(start.by(z=-4.5), oblong(10, 9, 1.5))
    checkpoint(start.by(z=-2), "That plate is out of reach, for a marble")
    tree(start.by(3.4, 0, -6.6), CHERRY)
    first = start.by(-3, 0, -6.2)
    first.by(y=-0.002).put("ground", faceted({STONE: [ribbon(curve, -0.4, 0.4, -0.28, 0, steps=count)]}))
    pips = [box(0.13, 0.13, 0.19, (x, y, 0.09), 0.02) for x, y in ((0, 0.28), (-0.14, 0.94), (0.14, 0.7))]
    kinds = [faceted({material: [box(0.62, 1.1, 0.18, (0, 0.55, 0.09), 0.03)], STONE: pips}) for material in (PAINT, NAVY)]
    for i in range(count):
        t = i / (count - 1)
        dx, dz = heading(curve, t)
        # The hinges of those on the beam keep the run from ever being spoilt.
        part = "domino" if t > 0.2 else "toy"
        first.by(*curve(t)).by(y=0.01).put(part, kinds[i % 2], rotation=turn("y", atan2(-dx, -dz)))
    islet = first.by(*curve(1)).by(z=-1.6)
    island(islet, polygon(1.9, 8))
    plate(islet, "gate")

    gate = start.by(z=-11.5)
    path(start.by(z=-8.8), straight(7.4), 3)
    posts = [box(0.5, 3, 0.5, (x, 1, 0)) for x in (-1.85, 1.85)]
    gate.put("ground", faceted({STONE: posts, BRASS: [box(0.64, 0.2, 0.64, (x, 2.6, 0)) for x in (-1.85, 1.85)]}))
    for x in -1.85, 1.85:
        gate.by(x, 3.05).put("lantern", LANTERN)
    bars = [box(0.12, 2.2, 0.12, (0.45 * i, 1.1, 0), 0.03) for i in range(-3, 4)]
    gate.put("door gate", faceted({BRASS: bars, PAINT: [box(3.2, 0.2, 0.2, (0, y, 0)) for y in (0.5, 1.8)]}))
    gate.by(y=-2.3).put("opened gate")
    gems(start.by(3.6, 0, -3), gate.by(z=-2))
    return start.by(z=-16)


def wall(start):
    island(start.by(z=-3.5), oblong(7, 7, 1))
    checkpoint(start.by(z=-2), "That wall looks unsteady")
    lanterns(start.by(z=-6.2), 4.2)
    edge = start.by(z=-7.05)
    # It leans back just enough to stand.
    edge.put("wall", faceted({CORAL: [box(3, 6.5, 0.3, (0, 3.25, -0.15))]}), rotation=turn("x", 0.09))
    gems(edge.by(z=-3.3))
    return edge.by(z=-6.55)


def summit(start):
    island(start.by(z=-3.5), oblong(7, 7, 1))
    checkpoint(start.by(z=-1.6), "Going up!")
    pad = start.by(z=-4.8)
    pad.put("spring", faceted({AZURE: [lathe(polygon(0.75, 12), (0.03, 1), (0, 1))],
                               NAVY: [lathe(polygon(1.1, 12), (0.02, 1), (0, 1))]}))
    top = pad.by(0, 5, -17)
    island(top, polygon(8, 12))
    top.by(z=-3).put("inlay", faceted({TEAL: [lathe(polygon(3, 24), (0.012, 1), (0, 1))]}))
    lanterns(top.by(z=-3), 7)
    for x, z in (-5.8, 1), (5.8, 1), (-2.6, -6.4), (2.6, -6.4):
        tree(top.by(x, 0, z), CHERRY)
    top.by(0, 1.6, -3).put("goal", hoop(AZURE, 2, 0.14), rotation=turn("x", pi / 2))
    gems(top.by(-4, 0, 4), top.by(4, 0, 4))


def build():
    spot = Spot()
    for stage in slide, drawbridge, seesaw, carousel, ferry, dominoes, wall, summit:
        spot = stage(spot)
