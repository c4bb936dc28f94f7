"""The marble, whose swirls show that it rolls."""
from math import cos, pi, sin

from gltf_writer import Gltf, turn

ROWS, COLUMNS = 16, 32
TEXELS = 128


def swirl(x, y):
    band = sin(2 * pi * (3 * x + 1.5 * y) / TEXELS) * sin(pi * y / TEXELS)
    white = min(max(6 * (band - 0.45), 0), 1)
    return [part + (1 - part) * white for part in (0.08, 0.3, 0.95)]


def vertex(row, column):
    drop, around = pi * row / ROWS, 2 * pi * column / COLUMNS
    normal = [sin(drop) * sin(around), cos(drop), sin(drop) * cos(around)]
    return [part / 2 for part in normal], normal, [column / COLUMNS, row / ROWS]


def save(path):
    # The first column comes again at the end, where the texture's edges meet.
    below = COLUMNS + 1
    vertices = [vertex(row, column) for row in range(ROWS + 1) for column in range(below)]
    indices = [below * row + column + step for row in range(ROWS) for column in range(COLUMNS)
               for step in (0, below, below + 1, 0, below + 1, 1)]
    file = Gltf()
    glaze = file.material("glaze", [1, 1, 1], 0.15, metallic=0.2, color_map=file.texture(TEXELS, swirl))
    mesh = file.mesh({glaze: [(vertices, indices)]}, names=("POSITION", "NORMAL", "TEXCOORD_0"))
    file.node("ball", mesh=mesh, rotation=turn("z", 0.8))
    file.save(path)
