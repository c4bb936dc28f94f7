"""The course's file, its materials, and the ways to put something into it."""
import random
from typing import NamedTuple

from gltf_writer import Gltf

dice = random.Random(4)
file = Gltf()

# What moves by itself: for each (node, property), a function of a phase from 0 to 2 pi.
motions = {}
MOTION_SECONDS = 14

TILE_TEXELS = 64


def tile_shade(x, y):
    is_joint = not 0 < x % TILE_TEXELS < TILE_TEXELS - 1 or not 0 < y % TILE_TEXELS < TILE_TEXELS - 1
    return [0.7 if is_joint else 1 if x // TILE_TEXELS == y // TILE_TEXELS else 0.88] * 3


def tile_normal(x, y):
    def bevel(at):
        return -0.2 if at % TILE_TEXELS < 3 else 0.2 if at % TILE_TEXELS >= TILE_TEXELS - 3 else 0
    return [0.5 + bevel(x), 0.5 - bevel(y), 1]


TILES = {"color_map": file.texture(2 * TILE_TEXELS, tile_shade), "normal_map": file.texture(2 * TILE_TEXELS, tile_normal)}
IVORY = file.material("ivory", [0.92, 0.78, 0.5], 0.55, **TILES)
TEAL = file.material("teal", [0.05, 0.46, 0.48], 0.45, **TILES)
CORAL = file.material("coral", [0.88, 0.2, 0.1], 0.45, **TILES)
PAINT = file.material("paint", [0.82, 0.13, 0.07], 0.35)
NAVY = file.material("navy", [0.03, 0.1, 0.22], 0.5)
STONE = file.material("stone", [0.92, 0.88, 0.76], 0.7)
GRASS = file.material("grass", [0.26, 0.5, 0.08], 0.95)
NEEDLES = file.material("needles", [0.05, 0.27, 0.12], 0.9)
BLOSSOM = file.material("blossom", [1, 0.42, 0.52], 0.9)
WOOD = file.material("wood", [0.5, 0.23, 0.07], 0.7)
BRASS = file.material("brass", [1, 0.68, 0.22], 0.35, metallic=0.8)
FLAME = file.material("flame", [1, 0.5, 0.08], glow=3)
CRYSTAL = file.material("crystal", [1, 0.05, 0.28], 0.15, glow=0.6)
AZURE = file.material("azure", [0.1, 0.7, 1], glow=3)
# These take their colours from vertices, or from the game.
MATTE = file.material("matte", [1, 1, 1])
LIGHT = file.material("light", [1, 1, 1], unlit=True)


def welded(shape, describe):
    """Each vertex becomes what `describe` makes of its position, and those that are then alike become one."""
    vertices, indices = shape
    numbers = {}
    indices = [numbers.setdefault(describe(tuple(vertices[index][0])), len(numbers)) for index in indices]
    return list(numbers), indices


def faceted(parts):
    """`parts` maps a material to shapes from facets.py."""
    if parts.keys() & {IVORY, TEAL, CORAL}:
        return file.mesh(parts, names=("POSITION", "TEXCOORD_0"))
    return file.mesh({material: [welded(shape, lambda position: (position,)) for shape in shapes]
                      for material, shapes in parts.items()})


def graded(material, shapes, low, high):
    """A mesh that goes from one colour at its bottom to another at its top."""
    heights = [position[1] for vertices, _ in shapes for position, *_ in vertices]
    bottom, top = min(heights), max(heights)

    def colored(position):
        return position, tuple(a + (b - a) * (position[1] - bottom) / (top - bottom) for a, b in zip(low, high))
    return file.mesh({material: [welded(shape, colored) for shape in shapes]}, names=("POSITION", "COLOR_0"))


def attach(parent, name, mesh=None, at=(0, 0, 0), **fields):
    if mesh is not None:
        fields["mesh"] = mesh
    return file.node(name, parent, translation=list(at), **fields)


class Spot(NamedTuple):
    """A place in the world, from which others are measured."""
    x: float = 0
    y: float = 0
    z: float = 0

    def by(self, x=0, y=0, z=0):
        return Spot(self.x + x, self.y + y, self.z + z)

    def put(self, name, mesh=None, **fields):
        return attach(None, name, mesh, self, **fields)


def save(path):
    file.clip("machinery", MOTION_SECONDS, lambda phase: {key: at(phase) for key, at in motions.items()}, keys=140)
    file.save(path)
