#!/usr/bin/env python3
"""Writes ../assets/course.glb and ../assets/marble.glb."""
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "common/art"))
sys.dont_write_bytecode = True

import ball
import course
import kit
import scenery

ASSETS = Path(__file__).resolve().parent.parent / "assets"

course.build()
scenery.build()
kit.save(ASSETS / "course.glb")
ball.save(ASSETS / "marble.glb")
