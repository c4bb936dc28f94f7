"""Just enough of glTF for the scripts that make the games' and the examples' models."""
import json
import struct
from math import cos, pi, sin

from png_writer import png


class Gltf:
    def __init__(self):
        self.doc = {"asset": {"version": "2.0"}, "scenes": [{"nodes": []}]}
        self.data = b""

    def add(self, kind, item):
        self.doc.setdefault(kind, []).append(item)
        return len(self.doc[kind]) - 1

    def view(self, raw):
        view = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(raw)})
        self.data += raw + bytes(-len(raw) % 4)
        return view

    def texture(self, side, color):
        """A square picture. `color` maps a texel's x and y to three sRGB parts from 0 to 1."""
        picture = png(side, side, lambda x, y: bytes(round(255 * part) for part in (*color(x, y), 1)))
        image = self.add("images", {"bufferView": self.view(picture), "mimeType": "image/png"})
        return {"index": self.add("textures", {"source": image})}

    def accessor(self, rows, code="f"):
        raw = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        columns = list(zip(*struct.iter_unpack(f"<{len(rows[0])}{code}", raw)))
        return self.add("accessors", {
            "bufferView": self.view(raw), "count": len(rows), "componentType": {"f": 5126, "H": 5123, "B": 5121}[code],
            "type": {1: "SCALAR", 16: "MAT4"}.get(len(columns), f"VEC{len(columns)}"),
            "min": list(map(min, columns)), "max": list(map(max, columns))})

    def material(self, name, color, roughness=1, metallic=0, glow=0, unlit=False, color_map=None, normal_map=None):
        """`color` is in linear light."""
        surface = {"baseColorFactor": [*color, 1], "roughnessFactor": roughness, "metallicFactor": metallic}
        material = {"name": name, "pbrMetallicRoughness": surface}
        if color_map:
            surface["baseColorTexture"] = color_map
        if normal_map:
            material["normalTexture"] = normal_map
        if glow:
            material["emissiveFactor"] = color
            self.extend(material, "KHR_materials_emissive_strength", {"emissiveStrength": glow})
        if unlit:
            self.extend(material, "KHR_materials_unlit", {})
        return self.add("materials", material)

    def extend(self, item, extension, fields):
        item.setdefault("extensions", {})[extension] = fields
        if extension not in self.doc.get("extensionsUsed", []):
            self.add("extensionsUsed", extension)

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
        if parent is None:
            self.doc["scenes"][0]["nodes"].append(number)
        else:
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


def turn(axis, angle):
    """A rotation about "x", "y" or "z"."""
    return [sin(angle / 2) * (axis == name) for name in "xyz"] + [cos(angle / 2)]
