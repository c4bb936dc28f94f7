#!/usr/bin/env bash
# Drives desktop_probe through X11 with a German keyboard. Usage: xvfb-run desktop_test.sh PROBE
set -euo pipefail
scratch=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$scratch"' EXIT
unset SDL_VIDEODRIVER

# Waits until the probe's last word on a subject is this.
expect() {
    for _ in {1..300}; do
        [[ $(grep "^$1 " "$scratch/log" | tail -n 1) == "$1 $2" ]] && return
        sleep 0.1
    done
    echo "never saw '$1 $2' in:"; cat "$scratch/log"; exit 1
}

# No compositor is there, so the window must fall back to X11.
export WAYLAND_DISPLAY=$scratch/absent
"$1" >"$scratch/log" &
window=$(timeout 60 xdotool search --sync --onlyvisible --name 'Keel desktop')
expect driver x11
xdotool windowfocus --sync "$window" mousemove --window "$window" 30 50; expect mouse 30,50

expect text off
xdotool key F6; expect text on
xdotool key q; expect typed q
xdotool key F6; expect text off

xdotool key F7; expect cursor captured
grep '^mouse ' "$scratch/log" >"$scratch/before"
xdotool mousemove_relative 40 20 sleep 0.2 mousemove_relative 40 20
xdotool key F8; expect cursor free
grep '^mouse ' "$scratch/log" | diff "$scratch/before" -
xdotool mousemove_relative 1 1; expect mouse 31,51

setxkbmap de
xdotool key F1; expect inspector open
xdotool mousemove --window "$window" 500 300 sleep 1 mousedown 1 mousemove --window "$window" 550 300 mouseup 1
expect sprite 550
# By key code, since a German Z and Y have each other's US places.
xdotool key ctrl+29; expect sprite 500
xdotool key ctrl+52; expect sprite 550

xdotool key F1 F5; expect text on
xdotool type zy; expect field zy
xdotool key ctrl+a ctrl+c; expect clipboard zy
xdotool key End ctrl+v; expect field zyzy
xdotool key ctrl+29; expect field zy
xdotool key F5; expect text off

if SDL_VIDEODRIVER=wayland timeout 60 "$1" --ticks 1 &>/dev/null; then echo "the user's driver lost"; exit 1; fi
