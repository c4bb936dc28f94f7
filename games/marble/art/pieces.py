"""What the course and its scenery have many of."""
from math import cos, hypot, pi, sin

from facets import inset, lathe, loft, polygon, ribbon, ring
from gltf_writer import turn
from kit import (BLOSSOM, BRASS, CRYSTAL, FLAME, GRASS, IVORY, LIGHT, MATTE, NEEDLES, STONE, TEAL, WOOD, dice,
                 faceted, file, graded)
from round_shapes import grid


def rough(outline, jitter, *profile):
    """A lathe with its corners shaken."""
    return loft(*([[part + dice.uniform(-jitter, jitter) for part in corner] for corner in ring(outline, y, scale)]
                  for y, scale in profile))


def crag(outline):
    """The rock under an island."""
    halved = [((a + c * share) / (1 + share), (b + d * share) / (1 + share))
              for (a, b), (c, d) in zip(outline, outline[1:] + outline[:1]) for share in (0, 1)]
    size = max(hypot(*corner) for corner in outline)
    profile = [(-0.7 - size * drop, scale) for drop, scale in ((0, 0.9), (0.22, 0.88), (0.5, 0.62), (0.85, 0.36), (1.3, 0.04))]
    return graded(MATTE, [rough(halved, size * 0.05, *profile)], low=(0.16, 0.12, 0.3), high=(0.56, 0.27, 0.15))


def hoop(material, radius, thickness):
    """It lies flat."""
    def vertex(row, around):
        along = 2 * pi * row / 32
        normal = [cos(around) * cos(along), sin(around), -cos(around) * sin(along)]
        return [c * radius + n * thickness for c, n in zip((cos(along), 0, -sin(along)), normal)], normal
    return file.mesh({material: [grid(33, 6, vertex)]})


GEM = faceted({CRYSTAL: [lathe(polygon(0.28, 6), (0.3, 0.55), (0.12, 1), (-0.36, 0.01))]})
PILLAR = faceted({STONE: [lathe(polygon(0.26, 8), (1.7, 0.9), (0.3, 1), (0.2, 1.5), (0, 1.5))],
                  BRASS: [lathe(polygon(0.26, 8), (1.95, 1.5), (1.85, 1.5), (1.7, 0.9))]})
LANTERN = faceted({FLAME: [lathe(polygon(0.18, 4), (0.34, 0.01), (0, 1), (-0.22, 0.01))]})
PLANTER = faceted({STONE: [lathe(polygon(0.75, 8), (0.6, 1), (0.48, 1), (0, 0.85))],
                   GRASS: [lathe(polygon(0.63, 8), (0.72, 0.7), (0.6, 1))]})
MARKER = hoop(LIGHT, 1, 0.06)
TRUNK = lathe(polygon(0.13, 5), (1.6, 0.7), (0, 1.2))
PINE = faceted({WOOD: [TRUNK], NEEDLES: [lathe(polygon(1, 6), (4, 0.01), (2.9, 0.55), (2.9, 0.3), (1.9, 0.8), (1.9, 0.5), (0.9, 1.05))]})
CHERRY = faceted({WOOD: [TRUNK], BLOSSOM: [rough(polygon(1.15, 7), 0.13, (3.2, 0.4), (2.7, 0.95), (1.9, 1.05), (1.3, 0.5))]})


def island(centre, outline):
    centre.put("ground", faceted({STONE: [lathe(outline, (0, 1), (-0.3, 1))]}))
    centre.put("paving", faceted({IVORY: [lathe(inset(outline, 0.35), (0.005, 1), (0, 1))]}))
    centre.put("turf", faceted({GRASS: [lathe(outline, (-0.3, 0.99), (-0.6, 0.99), (-1, 0.88))]}))
    centre.put("cliff", crag(outline))


def path(start, curve, width, steps=1):
    """It has rails, and lies a hair under the islands that its ends reach into."""
    half = width / 2
    rails = [ribbon(curve, side - 0.12, side + 0.12, -0.4, 0.3, steps) for side in (-half, half)]
    start.by(y=-0.01).put("ground", faceted({TEAL: [ribbon(curve, -half, half, -0.35, 0, steps)], STONE: rails}))


def gems(*spots):
    for spot in spots:
        spot.by(y=0.65).put("gem", GEM)


def lanterns(middle, apart):
    for side in -apart / 2, apart / 2:
        middle.by(x=side).put("ground", PILLAR)
        middle.by(side, 2.3).put("lantern", LANTERN)


def tree(spot, kind):
    spot.put("ground", PLANTER)
    spot.by(y=0.6).put("tree", kind, rotation=turn("y", dice.uniform(0, 6)), scale=[0.85] * 3)


def checkpoint(spot, hint):
    spot.put(f"checkpoint {hint}", MARKER)
