#!/usr/bin/env bash
. "$(dirname "$0")/common.sh"

expect 0 Created keel new marble --template 3d
cd marble
expect 0 '100% tests passed' keel test -DCMAKE_CXX_FLAGS='-Wall -Wextra -Werror'
expect 0 'hash ' keel run -- --headless --size 160x90 --ticks 5 --hash
refute grep -E 'warning|error' "$log"
expect 0 'level.json: scene' keel check assets/*.{json,obj,png,wav} scenes/level.json
