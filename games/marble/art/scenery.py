"""What is only looked at: wooded islets, balloons and a sea of clouds."""
from math import cos, sin

from facets import box, lathe, loft, polygon, ring
from gltf_writer import turn
from kit import BRASS, GRASS, LIGHT, PAINT, STONE, WOOD, Spot, attach, dice, faceted, graded, motions
from pieces import CHERRY, PINE, crag
from round_shapes import pebble


def scattered(low, high):
    return {"rotation": turn("y", dice.uniform(0, 6)), "scale": [dice.uniform(low, high)] * 3}


def islets():
    outlines = [polygon(3, sides) for sides in (5, 6, 7)]
    kinds = [(faceted({GRASS: [lathe(outline, (0, 0.9), (-0.3, 1), (-0.9, 0.92))]}), crag(outline)) for outline in outlines]
    for i in range(30):
        z = 10 - 6 * i
        # The course swings to the right, and then back to the left.
        middle = 7 if -75 < z < -10 else -4 if z < 0 else 0
        turf, cliff = dice.choice(kinds)
        spot = Spot(middle + (-1) ** i * dice.uniform(18, 32), dice.uniform(-9, 1), z)
        islet = spot.put("islet", turf, **scattered(0.8, 1.5))
        attach(islet, "cliff", cliff)
        for angle in (0, 2.1, 4.2)[:dice.randint(1, 3)]:
            attach(islet, "tree", dice.choice((PINE, PINE, CHERRY)), (1.5 * cos(angle), 0, 1.5 * sin(angle)), **scattered(0.7, 1.1))


def balloon(material):
    outline = polygon(2.2, 12)
    profile = (7.2, 0.05), (6.9, 0.55), (6, 0.92), (4.9, 1), (3.5, 0.75), (1.8, 0.2)
    gores = [loft(*(ring([(0, 0), outline[i - 1], outline[i]], y, scale) for y, scale in profile)) for i in range(12)]
    ropes = [box(0.05, 1.4, 0.05, (x, 1.2, z), 0.01) for x in (-0.3, 0.3) for z in (-0.3, 0.3)]
    return faceted({material: gores[::2], STONE: gores[1::2], WOOD: [box(0.8, 0.6, 0.8, (0, 0.3, 0)), *ropes]})


def balloons():
    kinds = balloon(PAINT), balloon(BRASS)
    for i, spot in enumerate((Spot(-11, -3, -36), Spot(24, 0, -58), Spot(-13, -2, -72), Spot(11, -2, -112), Spot(-20, 3, -146))):
        node = spot.put("balloon", kinds[i % 2])
        motions[node, "translation"] = lambda phase, spot=spot: spot.by(y=0.6 * sin(phase + spot.z))


def cloud():
    puffs = []
    for i in range(-2, 3):
        radius = dice.uniform(1.5, 2) - 0.4 * abs(i)
        centre = 1.3 * i, 0.5 * radius, dice.uniform(-1, 1)
        puffs.append(pebble(centre, (1.2 * radius, 0.8 * radius, 1.1 * radius), 1, sides=10 if abs(i) < 2 else 8))
    return graded(LIGHT, puffs, low=(0.42, 0.4, 0.85), high=(1, 0.94, 0.9))


def clouds():
    kinds = [cloud() for _ in range(3)]
    for i in range(56):
        spot = Spot(dice.uniform(-60, 60), dice.uniform(-31, -23), 20 - 3.8 * i)
        spot.put("cloud", dice.choice(kinds), **scattered(2, 4))


def build():
    islets()
    balloons()
    clouds()
