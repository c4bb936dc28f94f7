"""A theme's sheet of tiles, in the order of its .tsx file."""
import math
import random

from canvas import INK, Canvas, mix

SIDE = 16
WOOD = (0xE0B078, 0xB07C50, 0x7A4C3C)


def soil(theme, seed):
    light, plain, shade, _ = theme.soil
    dice = random.Random(seed)
    tile = Canvas(SIDE, SIDE).box(0, 0, SIDE, SIDE, plain)
    for _ in range(4):
        tile.box(dice.randrange(15), dice.randrange(16), 2, 1, shade)
    for _ in range(seed):
        x, y, width = dice.randrange(1, 9), dice.randrange(1, 11), dice.randrange(4, 7)
        tile.box(x + 1, y + 3, width - 1, 1, shade).box(x, y + 1, width, 2, mix(light, plain, 0.5))
        tile.box(x + 1, y, width - 2, 1, light)
    return tile


def ground(theme, is_solid, seed=0):
    """`is_solid` also answers for the pixels around the tile, which is how turf meets up across tiles."""
    under = soil(theme, seed)
    fringe = (5, 6, 6, 5, 4, 4, 5, 7, 7, 6, 4, 4, 5, 6, 5, 4)

    def colour_at(x, y):
        if not is_solid(x, y):
            return None
        depth = next((up for up in range(12) if not is_solid(x, y - up - 1)), 12)
        inset = next((out for out in range(3)
                      if not (is_solid(x - out - 1, y) and is_solid(x + out + 1, y) and is_solid(x, y + out + 1))), 3)
        if depth < fringe[x]:
            return theme.turf[0 if depth < 2 else 1 if depth < fringe[x] - 1 else 2]
        if depth == fringe[x] or inset == 0:
            return theme.soil[3]
        return theme.soil[2] if depth < fringe[x] + 3 or inset < 2 + y // 2 % 2 else under.pixels[x, y]

    return Canvas.shaded(SIDE, SIDE, colour_at)


def block(theme, open_sides):
    """The bits say which sides are open to the air: top, right, bottom and left."""
    top, right, bottom, left = (open_sides >> bit & 1 for bit in range(4))

    def is_solid(x, y):
        across = min(x if left else SIDE, SIDE - 1 - x if right else SIDE)
        down = min(y if top else SIDE, SIDE - 1 - y if bottom else SIDE)
        return min(across, down) >= 0 and across + down >= 2

    return ground(theme, is_solid)


def slope(theme, start, rise):
    """Its surface is `start` pixels down at the left edge, and climbs by `rise` across the tile."""
    return ground(theme, lambda x, y: y + 0.5 >= start - rise * (x + 0.5) / SIDE)


def plank(end):
    tile = Canvas(SIDE, SIDE).box(0, 0, SIDE, 6, INK)
    tile.box(0, 1, 15, 4, WOOD[1]).box(0, 1, 15, 1, WOOD[0]).box(0, 4, 15, 1, WOOD[2]).dot(2, 2, WOOD[2]).dot(12, 2, WOOD[2])
    return tile.box(0, 0, 1, 6, INK).box(3, 6, 4, 3, INK).box(4, 6, 2, 2, WOOD[2]) if end else tile


def water(theme, phase):
    def colour_at(x, y):
        depth = y - 5 - round(1.3 * math.sin((x / SIDE + phase) * math.tau))
        return None if depth < 0 else theme.water[0 if depth < 1 else 1 if depth < 5 + (x + y) % 2 else 2]

    return Canvas.shaded(SIDE, SIDE, colour_at)


def tuft(theme, lean):
    """In the colours of leaves, since white ones would pass for thorns."""
    tile = Canvas(SIDE, SIDE)
    for index, (x, height) in enumerate(((2, 3), (4, 6), (6, 4), (10, 3), (12, 5))):
        for up in range(height):
            tile.dot(x + (lean + index % 2) * up // 4, 15 - up, theme.leaves[2 - (up > 1)])
    return tile


def flower(theme, petal, x, height):
    tile = tuft(theme, 0).box(x, SIDE - height, 1, height, theme.leaves[2])
    y = SIDE - height - 2
    return tile.box(x - 2, y, 5, 1, petal).box(x, y - 2, 1, 5, petal).box(x - 1, y - 1, 3, 3, petal).dot(x, y, 0xFFC83C)


def fence():
    tile = Canvas(SIDE, SIDE).box(0, 7, SIDE, 2, WOOD[1]).box(0, 12, SIDE, 2, WOOD[2])
    return tile.box(6, 4, 3, 12, WOOD[0]).box(8, 5, 1, 11, WOOD[1])


def tiles(theme):
    bush = Canvas(32, SIDE).ball(15, 11, 9, theme.leaves).ball(6, 14, 5, theme.leaves).ball(24, 14, 6, theme.leaves)
    rock = Canvas(SIDE, SIDE).ball(7, 15, 5, (0xD0D4E4, 0xA0A4BC, 0x747896)).outlined(0x4C4C6C)
    return [
        *(block(theme, open_sides) for open_sides in range(16)),
        # Three slopes, the tile that goes under each, and two of stony soil.
        *(slope(theme, start - below, rise) for below in (0, SIDE) for start, rise in ((16, 16), (16, 8), (8, 8))),
        soil(theme, 1), soil(theme, 2),
        plank(True), plank(False), *(water(theme, step / 4) for step in range(4)),
        Canvas(SIDE, SIDE).box(0, 0, SIDE, SIDE, theme.water[2]), fence(),
        tuft(theme, -1), tuft(theme, 0), tuft(theme, 1),
        flower(theme, theme.petals[0], 8, 6), flower(theme, theme.petals[1], 7, 4), rock,
        Canvas(SIDE, SIDE).paste(bush), Canvas(SIDE, SIDE).paste(bush, -SIDE),
    ]
