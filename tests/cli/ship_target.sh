#!/usr/bin/env bash
# ship_target.sh windows|web [BUILD]: takes both templates from `keel new` to a zip for that target, and plays
# what the zip holds. BUILD is a finished Linux build of Keel, by default build/release.
here=$(cd "$(dirname "$0")" && pwd)
target=${1:-}
[[ $target == windows || $target == web ]] || { echo "Usage: $0 windows|web [BUILD]" >&2; exit 2; }
# The user's own cache, since a target takes long to prepare.
cache=${XDG_CACHE_HOME:-$HOME/.cache}
set -- "$here/../.." "$(realpath "${2:-$here/../../build/release}")"
. "$here/common.sh"
. "$here/webdriver.sh"
export XDG_CACHE_HOME=$cache
unset DISPLAY WAYLAND_DISPLAY

flags=(--headless --size 480x270 --ticks 20)

# Drivers round differently, so a pixel differs only when it does by more than a few levels.
expect_linux_picture() {
    local different
    different=$(compare -metric AE -fuzz 4% linux.png "$1" null: 2>&1) || true
    echo "$1: $different of $((480 * 270)) pixels differ from Linux's"
    [[ $different =~ ^[0-9]+$ ]] && ((different * 100 <= 480 * 270)) || fail 'That is over 1%'
}

# Twenty seconds of play, in which the marble takes a gem and hits crates, give Linux's hash at every tick.
expect_linux_hashes() {
    python3 "$here/../one_hash/random_play.py" 1200 >keys.replay
    expect 0 'replayed 1200 of 1200' keel run --release -- --no-draw --replay keys.replay --record linux.replay
    expect 0 'the hashes match, up to tick 1200' keel run --target "$target" --release -- --no-draw --replay linux.replay
}

# Makes the game print how often it has started, which it keeps in a file. Q saves and quits, and X throws.
add_probe() {
    cat >probe.hpp <<'END'
#include <cstdio>
#include <cstdlib>

inline void add_probe(keel::App& app) {
    const auto file = std::filesystem::path(std::getenv("HOME")) / "probe/starts";
    const std::string starts = (std::filesystem::exists(file) ? keel::read_whole_file(file) : "") + "I";
    keel::write_file_atomically(file, starts);
    std::printf("starts: %s.\n", starts.c_str());
    app.system(keel::Phase::Update, [](const keel::InputState& input, keel::EventWriter<keel::Quit> quit) {
        if (input.is_key_down(keel::Key::X)) throw keel::Error("<b>as asked</b>");
        if (!input.is_key_down(keel::Key::Q)) return;
        keel::write_file_atomically("probe/save", "saved");
        quit.emit({});
    });
}
END
    sed -i '1a #include "probe.hpp"
s/return app.run();/add_probe(app);\n&/' main.cpp
}

await_state() {
    await_page "document.body.dataset.state === '$1'"
}

check_windows_zip() {
    local folder=$unpacked/$name
    ls "$folder"/{"$name.exe",assets/chime.wav,scenes/level.json,licenses/{README,keel}.txt} >/dev/null
    expect 0 '(Windows GUI)' x86_64-w64-mingw32-objdump -p "$folder/$name.exe"
    expect 0 'no symbols' x86_64-w64-mingw32-nm "$folder/$name.exe"
    # An icon, its group, the version and the manifest.
    x86_64-w64-mingw32-objdump -p "$folder/$name.exe" >"$log"
    for type in 03 0e 10 18; do grep -qE "^[0-9a-f]+   Entry: ID: 0x0000$type," "$log"; done
    # From another folder, and with none of the SDK's DLLs in reach.
    (cd / && expect 0 "$hash" keel exec "$folder/$name.exe" "${flags[@]}" --hash --screenshot "$project/shipped.png")
    expect_linux_picture shipped.png
}

check_web_zip() {
    ls "$unpacked"/{index.html,icon.png,game.{js,wasm,pack},licenses/{README,keel}.txt} >/dev/null
    (($(stat --format=%s "$zip") <= limit)) || fail "$zip is over $limit bytes"
    # As itch.io has it: in a frame, in a folder, from a server that knows nothing of it.
    echo "<iframe src='$template/index.html' width=320 height=180 allow=fullscreen></iframe>" >"$scratch/site/index.html"
    visit "$site/index.html?$template"
    webdriver POST /frame '{"id": 0}' >/dev/null
    await_state playing
    await_page 'document.activeElement.id === "canvas" && canvas.width === 320 * devicePixelRatio'
    visit about:blank
}

check_web_storage_and_endings() {
    add_probe
    expect 0 Finished keel build --target web
    cp -r "dist/$name-web" "$scratch/site/probe"
    keep_console
    visit "$site/probe/"
    await_state playing
    await_page 'printed.includes("starts: I.")'
    webdriver POST /refresh '{}' >/dev/null
    await_state playing
    await_page 'printed.includes("starts: II.")'
    # What a second tab stores outlasts the first one's next save.
    local first second
    first=$(webdriver GET /window)
    second=$(webdriver POST /window/new '{}' | jq --raw-output .handle)
    webdriver POST /window "{\"handle\": \"$second\"}" >/dev/null
    visit "$site/probe/"
    await_state playing
    webdriver DELETE /window >/dev/null
    webdriver POST /window "{\"handle\": \"$first\"}" >/dev/null
    key keyDown q
    await_state ended
    key keyUp q
    evaluate 'again.click()' >/dev/null
    await_page 'printed.includes("starts: IIII.")'
    await_state playing
    key keyDown x
    await_state failed
    key keyUp x
    await_page 'document.body.innerText.includes("<b>as asked</b>")'
    rm "$scratch/site/probe/game.pack"
    evaluate 'fetch(JSON.parse(game.textContent).pack.url, {cache: "reload"})' >/dev/null
    webdriver POST /refresh '{}' >/dev/null
    await_page 'document.body.innerText.includes("game.pack: the server answered 404")'
    visit about:blank
}

mkdir site
if [[ $target == web ]]; then
    python3 -u -m http.server --bind 127.0.0.1 --directory site 0 >site.log 2>&1 &
    await_text 'Serving HTTP' site.log
    site=$(grep -o -m 1 'http://127.0.0.1:[0-9]*' site.log)
    start_browser
fi

for template in 2d 3d; do
    echo "The $template template for $target"
    project="$scratch/Zoë $template" name=Zoë-$template unpacked=$scratch/site/$template
    expect 0 Created keel new "$project" --template $template
    cd "$project"
    # The release build throughout, so that each target is compiled once.
    expect 0 'hash ' keel run --release -- "${flags[@]}" --hash --screenshot linux.png
    hash=$(grep '^hash ' "$log")
    expect 0 '100% tests passed' keel test --target "$target" --release
    expect 0 "$hash" keel run --target "$target" --release -- "${flags[@]}" --hash --screenshot ran.png --record ran.replay
    expect_linux_picture ran.png
    expect 0 "$hash" keel run --target "$target" --release -- --no-draw --replay ran.replay --hash
    expect_linux_hashes
    expect 2 'no-such-flag' keel run --target "$target" --release -- --headless --no-such-flag

    expect 0 Finished keel build --target "$target"
    refute grep -F warning "$log"
    zip=dist/$name-0.1.0-${target/windows/windows-x86_64}.zip
    echo "$zip: $(stat --format=%s "$zip") bytes"
    LC_ALL=C.UTF-8 unzip -q "$zip" -d "$unpacked"
    limit=$([[ $template == 2d ]] && echo 3000000 || echo 5000000)
    "check_${target}_zip"
    [[ $target-$template != web-2d ]] || check_web_storage_and_endings
done
echo "Both templates ship for $target"
