#!/usr/bin/env bash
# Changes X11's layout under typing_probe. Usage: xvfb-run layouts_test.sh PROBE
set -euo pipefail
scratch=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$scratch"' EXIT
unset WAYLAND_DISPLAY SDL_VIDEODRIVER

# Asks again and again, since the window hears of a new layout in its own time.
expect() {
    for _ in {1..100}; do
        xdotool key F4 sleep 0.2
        grep -qxF "$1|" "$scratch/log" && return
    done
    echo "never saw '$1' in:"; cat "$scratch/log"; exit 1
}

"$1" >"$scratch/log" &
xdotool windowfocus --sync "$(timeout 60 xdotool search --sync --onlyvisible --name 'Typing probe')"
expect 'display 1024x768'
expect 'names W ; - 1 Keypad 1 Ctrl+W z=Z'
setxkbmap fr; expect 'names Z M ) 1 Keypad 1 Ctrl+Z z=W'
setxkbmap de; expect 'names W Ö ß 1 Keypad 1 Ctrl+W z=Y'
setxkbmap ru; expect 'names Ц Ж - 1 Keypad 1 Ctrl+Ц z=Z'
