"""Just enough of glTF for the scripts that make the examples' and the games' models."""
import json
import struct
import zlib
from math import copysign, cos, hypot, pi, sin


class Gltf:
    def __init__(self):
        self.doc = {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}]}
        self.data = b""

    def add(self, kind, item):
        self.doc.setdefault(kind, []).append(item)
        return len(self.doc[kind]) - 1

    def view(self, raw):
        view = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(raw)})
        self.data += raw + bytes(-len(raw) % 4)
        return view

    def texture(self, side, color):
        """A square PNG. `color` maps a texel's x and y to three numbers from 0 to 1."""
        def chunk(kind, body):
            return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        rows = b"".join(b"\0" + bytes(round(255 * part) for x in range(side) for part in color(x, y)) for y in range(side))
        png = (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">II5B", side, side, 8, 2, 0, 0, 0)) +
               chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))
        image = self.add("images", {"bufferView": self.view(png), "mimeType": "image/png"})
        return {"index": self.add("textures", {"source": image})}

    def accessor(self, rows, code="f"):
        raw = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        columns = list(zip(*struct.iter_unpack(f"<{len(rows[0])}{code}", raw)))
        return self.add("accessors", {
            "bufferView": self.view(raw), "count": len(rows), "componentType": {"f": 5126, "H": 5123, "B": 5121}[code],
            "type": {1: "SCALAR", 16: "MAT4"}.get(len(columns), f"VEC{len(columns)}"),
            "min": list(map(min, columns)), "max": list(map(max, columns))})

    def material(self, name, color, roughness, metallic=0, glow=0, color_map=None, normal_map=None):
        material = {"name": name, "pbrMetallicRoughness": {
            "baseColorFactor": [*color, 1], "roughnessFactor": roughness, "metallicFactor": metallic}}
        if color_map:
            material["pbrMetallicRoughness"]["baseColorTexture"] = color_map
        if normal_map:
            material["normalTexture"] = normal_map
        if glow:
            self.doc["extensionsUsed"] = ["KHR_materials_emissive_strength"]
            material["emissiveFactor"] = color
            material["extensions"] = {"KHR_materials_emissive_strength": {"emissiveStrength": glow}}
        return self.add("materials", material)

    def mesh(self, parts, morph=None, names=("POSITION", "NORMAL", "JOINTS_0", "WEIGHTS_0")):
        """`parts` maps a material to its shapes, whose vertices list `names`. `morph` gives a position's move."""
        primitives = []
        for material, shapes in parts.items():
            vertices, indices = [], []
            for shape_vertices, shape_indices in shapes:
                indices += [[len(vertices) + index] for index in shape_indices]
                vertices += shape_vertices
            attributes = {name: self.accessor(rows, "B" if name == "JOINTS_0" else "f")
                          for name, rows in zip(names, zip(*vertices))}
            primitives.append({"attributes": attributes, "indices": self.accessor(indices, "H"), "material": material})
            if morph:
                primitives[-1]["targets"] = [{"POSITION": self.accessor([morph(vertex[0]) for vertex in vertices])}]
        return self.add("meshes", {"primitives": primitives})

    def node(self, name, parent=None, **fields):
        number = self.add("nodes", {"name": name, **fields})
        if parent is not None:
            self.doc["nodes"][parent].setdefault("children", []).append(number)
        return number

    def clip(self, name, seconds, pose, keys=16):
        """`pose` maps a phase from 0 to 2 pi to {(node, path): value}."""
        poses = [pose(2 * pi * key / keys) for key in range(keys + 1)]
        times = self.accessor([[seconds * key / keys] for key in range(keys + 1)])
        self.add("animations", {
            "name": name,
            "samplers": [{"input": times, "output": self.accessor([at[target] for at in poses])} for target in poses[0]],
            "channels": [{"sampler": i, "target": {"node": node, "path": path}}
                         for i, (node, path) in enumerate(poses[0])]})

    def save(self, path):
        text = json.dumps({**self.doc, "buffers": [{"byteLength": len(self.data)}]}, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.data), b"BIN") + self.data
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)


def unit(vector):
    return [part / hypot(*vector) for part in vector]


def turn(axis, angle):
    return [sin(angle / 2) * (axis == name) for name in "xyz"] + [cos(angle / 2)]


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
