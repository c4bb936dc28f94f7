"""Solids with flat faces. An outline is a list of (x, z), and a vertex is a position and its place in a texture."""
from math import cos, pi, sin

from round_shapes import unit

TEXTURE_METRES = 2


def loft(*rings):
    """A solid through rings of corners, which run counter-clockwise when seen from beyond the first."""
    faces = [rings[0], rings[-1][::-1]]
    for upper, lower in zip(rings, rings[1:]):
        faces += [[upper[i - 1], lower[i - 1], lower[i], upper[i]] for i in range(len(upper))]
    numbers, indices = {}, []
    for face in faces:
        u, v = texture_axes(face)
        corners = [numbers.setdefault((tuple(p), (p[u] / TEXTURE_METRES, p[v] / TEXTURE_METRES)), len(numbers)) for p in face]
        indices += [corners[k] for i in range(1, len(face) - 1) for k in (0, i, i + 1)]
    return list(numbers), indices


def texture_axes(face):
    """A texture is projected along the axis from which the face looks largest."""
    def area(axes):
        u, v = axes
        return abs(sum(p[u] * q[v] - p[v] * q[u] for p, q in zip(face, face[1:] + face[:1])))
    return max([(2, 1), (0, 2), (0, 1)], key=area)


def polygon(radius, sides):
    """`radius` is to the middle of a side."""
    reach = radius / cos(pi / sides)
    return [(reach * sin(a), reach * cos(a)) for a in ((2 * i + 1) * pi / sides for i in range(sides))]


def oblong(width, depth, cut):
    """A rectangle with its corners cut off."""
    x, z = width / 2, depth / 2
    half = [(x - cut, z), (x, z - cut), (x, cut - z), (x - cut, -z)]
    return half + [(-a, -b) for a, b in half]


def inset(outline, margin):
    half_width, half_depth = map(max, zip(*outline))
    return [(x - margin * x / half_width, z - margin * z / half_depth) for x, z in outline]


def ring(outline, y, scale=1):
    return [(x * scale, y, z * scale) for x, z in outline]


def lathe(outline, *profile):
    """`profile` has a height and a scale for each ring, from the top down."""
    return loft(*(ring(outline, y, scale) for y, scale in profile))


def box(width, height, depth, at=(0, 0, 0), bevel=0.04):
    inner, outer = oblong(width - 2 * bevel, depth - 2 * bevel, bevel / 4), oblong(width, depth, bevel)
    top = height / 2
    rings = ring(inner, top), ring(outer, top - bevel), ring(outer, bevel - top), ring(inner, -top)
    return loft(*([[a + b for a, b in zip(at, corner)] for corner in corners] for corners in rings))


def heading(curve, t):
    """The x and z of the way that a curve goes. A curve maps 0 to 1 to a point."""
    (x, _, z), (next_x, _, next_z) = curve(t), curve(t + 0.001)
    return unit([next_x - x, next_z - z])


def ribbon(curve, left, right, bottom, top, steps=1):
    """A rectangle swept along a curve."""
    def section(t):
        (x, y, z), (dx, dz) = curve(t), heading(curve, t)
        corners = (left, bottom), (right, bottom), (right, top), (left, top)
        return [(x - dz * side, y + rise, z + dx * side) for side, rise in corners]
    return loft(*(section(step / steps) for step in range(steps + 1)))
