"""slim_font.py FROM TO: copies a TrueType font without what Keel never reads. Its text looks the same.

Keel hints with FreeType's light auto-hinter, which runs none of a font's own instructions, and it knows glyphs
only by number. The name table stays, since it holds the font's notices.
"""
import struct
import sys
from pathlib import Path

UNREAD_TABLES = {b"cvt ", b"fpgm", b"prep", b"gasp", b"FFTM", b"MATH"}

# The flags of a composite glyph's component.
HAS_WORD_OFFSETS = 0x1
HAS_MORE_COMPONENTS = 0x20
HAS_INSTRUCTIONS = 0x100
TRANSFORM_SIZES = {0x8: 2, 0x40: 4, 0x80: 8}

GLYPH_HEADER_SIZE = 10


def number(data, offset, code="H"):
    return struct.unpack_from(">" + code, data, offset)[0]


def read_tables(font):
    records = struct.iter_unpack(">4sIII", font[12:12 + 16 * number(font, 4)])
    return {tag: font[start:start + size] for tag, _, start, size in records}


def composite_without_instructions(glyph):
    result = bytearray(glyph)
    end = GLYPH_HEADER_SIZE
    flags = HAS_MORE_COMPONENTS
    while flags & HAS_MORE_COMPONENTS:
        flags = number(glyph, end)
        struct.pack_into(">H", result, end, flags & ~HAS_INSTRUCTIONS)
        end += 8 if flags & HAS_WORD_OFFSETS else 6
        end += sum(size for flag, size in TRANSFORM_SIZES.items() if flags & flag)
    return result[:end]


def without_instructions(glyph):
    if not glyph:
        return glyph
    contours = number(glyph, 0, "h")
    if contours < 0:
        return composite_without_instructions(glyph)
    start = GLYPH_HEADER_SIZE + 2 * contours
    return glyph[:start] + bytes(2) + glyph[start + 2 + number(glyph, start):]


def drop_instructions(tables):
    code, unit = ("I", 1) if number(tables[b"head"], 50) else ("H", 2)
    starts = [start * unit for start, in struct.iter_unpack(">" + code, tables[b"loca"])]
    glyphs = bytearray()
    ends = [0]
    for start, end in zip(starts, starts[1:]):
        glyphs += without_instructions(tables[b"glyf"][start:end])
        glyphs += bytes(len(glyphs) % 2)
        ends.append(len(glyphs) // unit)
    tables[b"glyf"] = bytes(glyphs)
    tables[b"loca"] = struct.pack(f">{len(ends)}{code}", *ends)


def drop_glyph_names(tables):
    """Version 3 of the table is its header alone."""
    tables[b"post"] = struct.pack(">I", 0x30000) + tables[b"post"][4:32]


def checksum(padded):
    return sum(word for word, in struct.iter_unpack(">I", padded)) % 2**32


def write_font(tables):
    # The whole file's checksum is taken while its own field is zero.
    tables = {**tables, b"head": tables[b"head"][:8] + bytes(4) + tables[b"head"][12:]}
    count = len(tables)
    levels = count.bit_length() - 1
    directory = struct.pack(">IHHHH", 0x10000, count, 16 << levels, levels, 16 * count - (16 << levels))
    body = b""
    starts = {}
    for tag, table in sorted(tables.items()):
        padded = table + bytes(-len(table) % 4)
        starts[tag] = 12 + 16 * count + len(body)
        directory += struct.pack(">4sIII", tag, checksum(padded), starts[tag], len(table))
        body += padded
    font = bytearray(directory + body)
    struct.pack_into(">I", font, starts[b"head"] + 8, (0xB1B0AFBA - checksum(font)) % 2**32)
    return font


def main(source, target):
    tables = {tag: table for tag, table in read_tables(Path(source).read_bytes()).items() if tag not in UNREAD_TABLES}
    drop_instructions(tables)
    drop_glyph_names(tables)
    Path(target).write_bytes(write_font(tables))


if __name__ == "__main__":
    main(*sys.argv[1:])
