#!/usr/bin/env bash
# Drives window_probe through X11. Usage: xvfb-run window_test.sh PROBE
set -euo pipefail
scratch=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$scratch"' EXIT
unset WAYLAND_DISPLAY SDL_VIDEODRIVER

expect() {
    for _ in {1..300}; do
        grep -qxF "$1" "$scratch/log" && return
        sleep 0.1
    done
    echo "never saw '$1' in:"; cat "$scratch/log"; exit 1
}

"$1" >"$scratch/log" &
probe=$!
window=$(timeout 60 xdotool search --sync --onlyvisible --name 'Keel probe')
xdotool windowfocus --sync "$window" mousemove --window "$window" 30 50

xdotool keydown w; expect 'W down'; expect 'typed w'
# Focus goes elsewhere while the key is still held.
xdotool windowfocus "$(xdotool search --maxdepth 0 --name '' | head -n 1)"; expect 'W up'
xdotool keyup w windowfocus --sync "$window"
xdotool key shift+q; expect 'typed Q'
xdotool click 3; expect 'clicked 30,150'
xdotool click 4; expect 'scrolled up'
xdotool windowsize "$window" 500 400; expect 'resized 500x400'
# 120x50 is shown four times as large, 10 pixels from the left and 100 from the top.
xdotool key v; expect 'letterboxed'
timeout 30 xdotool search --sync --name 'Keel probe, boxed' >/dev/null
xdotool mousemove --window "$window" 130 180 click 3; expect 'clicked 30,30'
xdotool mousemove --window "$window" 2 340 click 3; expect 'clicked -2,-10'
xdotool key Escape

status=0
wait "$probe" || status=$?
[[ $status == 7 ]] || { echo "exit status $status, not 7"; exit 1; }

if message=$(env -u DISPLAY timeout 60 "$1" --ticks 1 2>&1); then echo "ran with no display"; exit 1; fi
grep -qF -- --headless <<<"$message"
