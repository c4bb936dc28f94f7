"""random_play.py TICKS [EVENT]

Prints a replay in which someone presses a game's keys at random. It has no hashes, so any game can play it, and with
--record make one that has. EVENT is JSON, which is injected every fifteen seconds, as to start a round.
"""
import json
import sys

KEYS = ["W", "A", "S", "D", "Up", "Right", "Space"]
# By tick. In both templates this takes a prize, and in the 3D one it then hits the crates.
OPENING = {2: "D", 23: "D", 80: "W", 125: "W"}
OPENING_TICKS = 180
MASK = 2**64 - 1


# These two are those of keel/core/hash.hpp, with which each line of a replay is signed.
def hash_text(text):
    result = 0xCBF29CE484222325
    for byte in text.encode():
        result = (result ^ byte) * 0x100000001B3 & MASK
    return result


def hash_combine(first, second):
    x = (first * 0x9E3779B97F4A7C15 + 0x632BE59BD9B4E019 & MASK) ^ second
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 & MASK
    x = (x ^ x >> 27) * 0x94D049BB133111EB & MASK
    return x ^ x >> 31


def key_at(tick):
    """The key that goes down or up, if one does."""
    if tick < OPENING_TICKS:
        return OPENING.get(tick)
    draw = hash_combine(0, tick) % (6 * len(KEYS))
    return KEYS[draw] if draw < len(KEYS) else None


def records(ticks, event):
    yield json.dumps({"seed": 1, "window_size": [1280, 720], "input_size": [1280, 720]})
    held = set()
    for tick in range(ticks):
        items = [json.loads(event)] if event and tick % 900 == 1 else []
        if key := key_at(tick):
            held ^= {key}
            action = "Press" if key in held else "Release"
            items.append({"$device": {"keel::KeyEvent": {"key": key, "action": action}}})
        yield f"- {json.dumps(items)}" if items else "-"
    yield "- end"


def main(ticks, event=None):
    print("keel-replay 2")
    checksum = 0
    for record in records(int(ticks), event):
        checksum = hash_combine(checksum, hash_text(record))
        print(f"{checksum & 0xFFFFFFFF:08x} {record}")


main(*sys.argv[1:])
