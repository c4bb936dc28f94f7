#!/usr/bin/env python3
"""Draws every picture in ../assets, and those of the tilemap example. Maps and tilesets are edited in Tiled."""
import json
import shutil
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "common/art"))
sys.dont_write_bytecode = True

import cast
import scenery
import terrain
from canvas import Canvas
from themes import THEMES

ASSETS = Path(__file__).resolve().parent.parent / "assets"


def save_fox():
    """A strip of frames, described as Aseprite would."""
    pictures, frames, tags = [], [], []
    for name, (clip, milliseconds) in cast.FOX_CLIPS.items():
        tags.append({"name": name, "from": len(pictures), "to": len(pictures) + len(clip) - 1})
        for picture in clip:
            frames.append({"frame": {"x": 24 * len(pictures), "y": 0, "w": 24, "h": 24}, "duration": milliseconds})
            pictures.append(picture)
    Canvas.sheet(pictures, len(pictures)).save(ASSETS / "fox.png")
    (ASSETS / "fox.json").write_text(json.dumps({"frames": frames, "meta": {"image": "fox.png", "frameTags": tags}}) + "\n")


def save_theme(theme):
    pictures = {
        "tiles": Canvas.sheet(terrain.tiles(theme), 8),
        "trees": Canvas.sheet([scenery.round_tree(theme), scenery.pine_tree(theme)], 2),
        "sky": scenery.sky(theme),
        "clouds": scenery.clouds(theme),
        "mountains": scenery.mountains(theme),
        "hills": scenery.woodland(theme, theme.hills, 24, 2),
        "forest": scenery.woodland(theme, theme.forest, 52, 1),
    }
    (ASSETS / theme.name).mkdir(exist_ok=True)
    for name, picture in pictures.items():
        picture.save(ASSETS / theme.name / f"{name}.png")


save_fox()
Canvas.sheet(cast.things(), 8).save(ASSETS / "things.png")
Canvas.sheet([cast.lantern(is_lit).standing_in(16, 24).outlined() for is_lit in (False, True)], 2).save(ASSETS / "lantern.png")
cast.gate().standing_in(48, 52).outlined().save(ASSETS / "gate.png")
cast.raft().save(ASSETS / "raft.png")
Canvas(1, 1).dot(0, 0, 0xFFFFFF).save(ASSETS / "speck.png")
scenery.halo().save(ASSETS / "halo.png")
for each in THEMES:
    save_theme(each)
for borrowed in ("things", "meadow/tiles", "meadow/trees", "meadow/sky", "meadow/clouds", "meadow/mountains", "meadow/forest"):
    shutil.copy(ASSETS / f"{borrowed}.png", ASSETS.parents[2] / "examples/tilemap/assets")
