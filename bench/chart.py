#!/usr/bin/env python3
"""Draws docs/images/performance.svg from the rows of docs/performance.md that compare with another library."""
import html
import pathlib

DOCS = pathlib.Path(__file__).parent.parent / "docs"
LIBRARIES = ("EnTT", "Flecs", "raylib", "SDL", "Box2D", "Jolt")
WIDTH, ROW, LEFT, UNIT = 900, 20, 400, 115


def comparisons():
    for line in (DOCS / "performance.md").read_text(encoding="utf-8").splitlines():
        cells = [cell.strip() for cell in line.split("|")[1:-1]]
        if len(cells) == 6 and cells[2].startswith(LIBRARIES):
            yield cells[0], cells[2], float(cells[4])


rows = list(comparisons())
height = ROW * len(rows) + 50
parts = [
    f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" font-family="sans-serif" font-size="12">',
    f'<rect width="{WIDTH}" height="{height}" fill="white"/>',
    f'<text x="{LEFT}" y="20" font-weight="bold">Keel\'s time, where the peer\'s is 1. Shorter is better.</text>',
]
for index, (work, peer, ratio) in enumerate(rows):
    y = 36 + index * ROW
    length = ratio * UNIT
    parts += [
        f'<text x="{LEFT - 8}" y="{y + 11}" text-anchor="end">{html.escape(f"{work} ({peer})")}</text>',
        f'<rect x="{LEFT}" y="{y}" width="{length:.0f}" height="14" fill="{"#2a7fb8" if ratio < 1 else "#d9772b"}"/>',
        f'<text x="{LEFT + max(length, UNIT) + 5:.0f}" y="{y + 11}">{ratio:.2f}</text>',
    ]
parts += [f'<path d="M{LEFT + UNIT} 30V{height - 10}" stroke="#888" stroke-dasharray="3"/>', "</svg>\n"]
(DOCS / "images" / "performance.svg").write_text("\n".join(parts), encoding="utf-8")
