#!/usr/bin/env bash
# Records a game in a real window, with real keys and stalls, then replays it headless.
# Usage: xvfb-run record_test.sh TITLE 'KEY...' PROGRAM [flags]
set -euo pipefail
title=$1 keys=$2 program=$3
scratch=$(mktemp -d)
trap 'kill -KILL $(jobs -p) 2>/dev/null || true; rm -rf "$scratch"' EXIT
unset WAYLAND_DISPLAY SDL_VIDEODRIVER

"${@:3}" --size 320x180 --settings "$scratch" --ticks 360 --hash --record "$scratch/run.replay" >"$scratch/live" &
game=$!
window=$(timeout 60 xdotool search --sync --onlyvisible --name "$title")
xdotool windowfocus --sync "$window"
# A line a tick. Until a frame has been drawn, there is no menu for the keys to work.
timeout 120 bash -c 'until (($(cat "$1" 2>/dev/null | wc -l) > 25)); do sleep 0.05; done' - "$scratch/run.replay"
for key in $keys; do
    xdotool keydown "$key" sleep 0.15
    kill -STOP $game; sleep 0.07; kill -CONT $game
    xdotool keyup "$key"
done
wait $game

# A key that works a menu is recorded as the button's press.
presses=$(grep -oE '"Press"|"keel::ButtonPressed"' "$scratch/run.replay" | wc -l)
((presses >= $(wc -w <<<"$keys"))) || { echo "only $presses presses were recorded"; exit 1; }
for threads in 1 8; do
    "$program" --headless --threads $threads --hash --replay "$scratch/run.replay" | diff "$scratch/live" -
done
if "${@:3}" --headless --size 320x180 --ticks 360 --hash | cmp -s "$scratch/live" -; then
    echo "the keys changed nothing"; exit 1
fi
