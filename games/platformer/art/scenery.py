"""Trees, and the pictures that scroll behind a level. All of those but the sky repeat from side to side."""
import math
import random

from canvas import Canvas, dithered, mix

WIDTH = 432
BARK = (0x8A5A48, 0x5E3C3C)


def round_tree(theme):
    tree = Canvas(48, 64).box(21, 30, 6, 34, BARK[0]).box(25, 30, 2, 34, BARK[1]).box(19, 61, 10, 3, BARK[0])
    tree.box(21, 38, 6, 6, BARK[1])
    crown = Canvas(48, 64)
    for x, y, radius in ((24, 14, 12), (13, 21, 10), (35, 22, 10), (24, 25, 10), (9, 32, 7), (38, 33, 7), (18, 34, 7), (29, 35, 6)):
        crown.ball(x, y, radius, theme.leaves)
    return tree.paste(crown.outlined(mix(theme.leaves[3], 0x201830, 0.4)))


def fir(height, ramp):
    tier = max(height // 5, 4)

    def colour_at(x, y):
        across = x - height // 2
        reach = y * 0.2 + y % tier * 0.45 + 0.5
        if y >= height // tier * tier - tier // 2:
            return ramp[-1] if abs(across) <= height // 24 else None
        return dithered(ramp, y % tier / tier * 0.8 + across / reach * 0.3, x, y) if abs(across) <= reach else None

    return Canvas.shaded(height, height, colour_at)


def pine_tree(theme):
    return Canvas(48, 64).paste(fir(62, theme.leaves), -7, 2).outlined(mix(theme.leaves[3], 0x201830, 0.4))


def halo():
    """It is added to the picture, so black is clear."""
    greys = [0x111111 * level for level in (11, 7, 4, 2, 0)]
    return Canvas.shaded(64, 64, lambda x, y: dithered(greys, math.hypot(x - 31.5, y - 31.5) / 34, x, y))


def sky(theme):
    picture = Canvas.shaded(WIDTH, 240, lambda x, y: dithered(theme.sky, y / 170, x, y))
    dice = random.Random(1)
    for _ in range(140 if theme.is_night else 0):
        picture.dot(dice.randrange(WIDTH), dice.randrange(140), mix(theme.sky[2], 0xFFFFFF, dice.uniform(0.3, 1)))
    x, y = (120, 84) if theme.name == "woods" else (330, 46)
    for (at_x, at_y), colour in picture.pixels.items():
        away = math.hypot(at_x - x, at_y - y)
        picture.pixels[at_x, at_y] = mix(colour, theme.sun, 1 if away < 15 else 0.3 if away < 20 else 0.12 if away < 28 else 0)
    for across, down, radius in ((-5, -4, 3), (5, 4, 2), (-2, 7, 1)) if theme.is_night else ():
        picture.ball(x + across, y + down, radius, [mix(theme.sun, theme.sky[4], 0.2)])
    return picture


def clouds(theme):
    picture = Canvas(WIDTH, 100, wraps=True)
    for left, base, radii in ((10, 50, (6, 11, 15, 9, 6)), (150, 28, (4, 8, 6, 4)), (230, 84, (6, 10, 13, 8, 9, 5)), (370, 64, (4, 7, 5))):
        cloud, x = Canvas(120, 24), 0
        for radius in radii:
            cloud.ball(x + radius, 24 - radius // 2, radius, theme.cloud)
            x += radius
        picture.paste(cloud, left, base - 24)
    return picture


def ripple(x, *waves):
    """A sum of sines, each a count across the picture and a height."""
    return sum(height * math.sin(count * (x / WIDTH * math.tau + count)) for count, height in waves)


def mountains(theme):
    snow, lit, shaded = theme.peaks
    picture = Canvas(WIDTH, 200, wraps=True)
    for summit, top in ((150, 30), (330, 22), (60, 4), (245, 12), (395, 40)):
        for x in range(summit - 130, summit + 130):
            for y in range(max(round(top + abs(x - summit) * 0.85 + ripple(x, (19, 1.5), (41, 0.8))), 0), 200):
                is_lit = x - summit < 4 * math.sin(y / 5) + (y - top) * 0.2
                colour = lit if is_lit else shaded
                if y < 36 + top // 3 + ripple(x, (31, 3), (53, 2)):
                    colour = mix(snow, shaded, 0 if is_lit else 0.4)
                picture.dot(x, y, dithered([mix(colour, theme.sky[4], haze / 6) for haze in range(4)], (y - 50) / 60, x, y))
    return picture


def woodland(theme, colour, tree_height, seed):
    """A ridge with trees along it, all in one colour of the distance."""
    ramp = (mix(colour, theme.sky[5], 0.14), colour)
    picture = Canvas(WIDTH, 200, wraps=True)
    dice = random.Random(seed)

    def ridge(x):
        return round(62 + ripple(x, (seed, 8), (seed + 3, 4)))

    for x in range(0, WIDTH, tree_height // 3):
        height = round(tree_height * dice.uniform(0.55, 1))
        if theme.is_night or dice.random() < 0.4:
            picture.paste(fir(height, ramp), x - height // 2, ridge(x) - height * 3 // 4)
        else:
            picture.ball(x, ridge(x) - height // 6, height // 3, ramp)
    for x in range(WIDTH):
        for y in range(ridge(x), 200):
            picture.dot(x, y, dithered([mix(colour, 0x201830, dark / 14) for dark in range(3)], (y - ridge(x) - 8) / 50, x, y))
    return picture
