"""Smooth shapes for `Gltf.mesh`. A shape is a list of vertices and a list of indices, three to a triangle."""
from math import copysign, cos, hypot, pi, sin


def unit(vector):
    return [part / hypot(*vector) for part in vector]


def grid(rows, sides, vertex):
    """Rings from the top down."""
    vertices = [vertex(row, 2 * pi * side / sides) for row in range(rows) for side in range(sides)]
    quads = [(row * sides + side, row * sides + (side + 1) % sides) for row in range(rows - 1) for side in range(sides)]
    return vertices, [index for a, b in quads for index in (a, a + sides, b + sides, a, b + sides, b)]


def pebble(center, half_size, roundness, joint=None, sides=16):
    """A superellipsoid: a box at a roundness of 0, and an ellipsoid at 1."""
    def vertex(row, around):
        drop = 2 * pi * row / sides
        on_sphere = [round(part, 9) for part in (sin(drop) * sin(around), cos(drop), sin(drop) * cos(around))]
        position = [c + h * copysign(abs(p) ** roundness, p) for c, h, p in zip(center, half_size, on_sphere)]
        normal = unit([copysign(abs(p) ** (2 - roundness), p) / h for h, p in zip(half_size, on_sphere)])
        return (position, normal) + (() if joint is None else ([joint, 0, 0, 0], [1, 0, 0, 0]))
    return grid(sides // 2 + 1, sides, vertex)
