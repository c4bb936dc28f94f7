#!/usr/bin/env bash
# Types, composes and pastes into typing_probe in Chromium. Usage: browser_test.sh KEEL PROBE.js
set -euo pipefail
scratch=$(mktemp -d)
log=$scratch/log
groups=()
trap 'kill -KILL -- "${groups[@]}" 2>/dev/null; kill $(jobs -p) 2>/dev/null; wait 2>/dev/null; rm -rf "$scratch" || true' EXIT

fail() {
    echo "$1"
    cat "$log"
    exit 1
}

await_text() {
    for _ in {1..1200}; do
        grep -qsF -- "$1" "$2" && return
        sleep 0.1
    done
    log=$2 fail "never saw '$1':"
}

source "$(dirname "$0")/../cli/webdriver.sh"

cdp() {
    webdriver POST /goog/cdp/execute "{\"cmd\": \"$1\", \"params\": $2}" >/dev/null
}

# key_event TYPE CODE KEY KEY_CODE [MORE_FIELDS]
key_event() {
    cdp Input.dispatchKeyEvent \
        "{\"type\": \"$1\", \"code\": \"$2\", \"key\": \"$3\", \"windowsVirtualKeyCode\": $4 ${5:+, $5}}"
}

press() {
    key_event keyDown "$@"
    key_event keyUp "${@:1:3}"
}

with_control() {
    key_event keyDown ControlLeft Control 17 '"modifiers": 2'
    press "$@" '"modifiers": 2'
    key_event keyUp ControlLeft Control 17
}

compose() {
    cdp Input.imeSetComposition "{\"text\": \"$1\", \"selectionStart\": $2, \"selectionEnd\": $2}"
}

insert() {
    cdp Input.insertText "{\"text\": \"$1\"}"
}

# The probe has said exactly this since the last call. F8 shows that nothing more is on its way.
lines_heard=0
heard() {
    local said
    for _ in {1..600}; do
        said=$(grep '|$' "$log" | tail -n "+$((lines_heard + 1))" | tr -d '\n') || true
        [[ $said == *"${2:-F8|}" ]] && break
        [[ ${2:-} || ${is_marked:-} ]] || evaluate '["keydown", "keyup"].map((type) =>
            dispatchEvent(new KeyboardEvent(type, {code: "F8"})))' >/dev/null
        local is_marked=1
        sleep 0.1
    done
    [[ ${said%F8|} == "$1" ]] || fail "heard '$said', not '$1':"
    lines_heard=$(grep -c '|$' "$log")
}

env -u DISPLAY -u WAYLAND_DISPLAY "$1" exec --serve "$2" >"$log" 2>&1 &
await_text 'until Ctrl-C' "$log"
start_browser
visit "$(grep -o -m 1 'http://[^ ]*' "$log")"
await_page 'document.body.dataset.state === "playing"'
heard 'fixed|'

echo "A text area gives the focus to an element at its caret"
press F2 F2 113
await_page 'document.activeElement.localName === "textarea"'
await_page 'Math.abs(document.activeElement.getBoundingClientRect().left - innerWidth / 4) < 2'
press KeyA a 65 '"text": "a"'
press Space ' ' 32 '"text": " "'
press Enter Enter 13 '"text": "\r"'
press Backspace Backspace 8
heard 'F2|A|text a|Space|text  |Enter|Backspace|'

echo "An input method keeps its keys, and its text comes once"
key_event rawKeyDown KeyN Process 229
compose にほ 1
heard 'composing にほ 3|' '3|'
key_event rawKeyDown Enter Enter 229
insert 私は日本語を勉強しています
key_event keyUp Enter Enter 13
heard 'text 私は日本語を勉強しています|'
compose か 1
heard 'composing か 3|' '3|'
compose '' 0
heard ''

echo "Dead keys, AltGr and an emoji picker"
press Equal Dead 187
press KeyE é 69 '"text": "é"'
# Only on Windows does this type, so here it is enough that nothing prevents it.
await_page 'document.activeElement.dispatchEvent(new KeyboardEvent("keydown",
    {code: "KeyS", key: "ś", ctrlKey: true, altKey: true, bubbles: true, cancelable: true}))'
key_event keyUp KeyS ś 83
heard 'E|text é|S|'
insert 👩‍🚀
heard 'text 👩‍🚀|'

echo "A phone's keys have no position"
for _ in 1 2 3 4 5; do press '' Unidentified 229 '"commands": ["deleteBackward"]'; done
heard 'Backspace|Backspace|Backspace|Backspace|Backspace|'
press '' Backspace 8
press '' Enter 13 '"text": "\r"'
press '' Unidentified 229 '"commands": ["insertNewline"]'
heard 'Backspace|Enter|Enter|'

echo "A click finishes the text, and leaves the focus where it is"
compose ほん 2
heard 'composing ほん 6|' '6|'
for type in mousePressed mouseReleased; do
    cdp Input.dispatchMouseEvent "{\"type\": \"$type\", \"x\": 5, \"y\": 5, \"button\": \"left\", \"clickCount\": 1}"
done
heard 'text ほん|'
await_page 'document.activeElement.localName === "textarea"'

echo "The clipboard is the system's"
cdp Browser.grantPermissions '{"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]}'
evaluate 'navigator.clipboard.writeText("from outside ✓")' >/dev/null
with_control KeyV v 86
heard 'LeftControl|V|pasted from outside ✓|'
with_control KeyC c 67
heard 'LeftControl|C|'
[[ $(evaluate 'navigator.clipboard.readText()') == 'copied żółw' ]] || fail "nothing was copied:"

echo "Closing the area drops unfinished text, and keys show their layout"
compose あ 1
heard 'composing あ 3|' '3|'
evaluate '["keydown", "keyup"].map((type) => dispatchEvent(new KeyboardEvent(type, {code: "F2"})))' >/dev/null
await_page 'document.activeElement.id === "canvas"'
press KeyW z 90 '"text": "z"'
press Semicolon ö 192 '"text": "ö"'
press Minus ß 219 '"text": "ß"'
press F4 F4 115
heard 'F2|W|Semicolon|Minus|F4|names Z Ö ß 1 Keypad 1 Ctrl+Z z=W|'
