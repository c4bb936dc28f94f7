#!/usr/bin/env bash
set -euo pipefail
program=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "failed at line $LINENO: $BASH_COMMAND"' ERR
cd "$scratch"

# level FOLDER COUNT
level() {
    mkdir -p "$1/scenes"
    echo "{\"version\": 2, \"entities\": [$(printf '{"components": {}},%.0s' $(seq "$2"))]}" >"$1/scenes/level.json"
}
count() { grep -o components "$1/scenes/level.json" | wc -l; }
play() { (cd "$1" && "$scratch/$2/game"); }
install_at() { install -D "$program" "$1/game"; }

echo "Its own level wins over the working directory's, and is the one that it saves"
install_at a/own && level a/own 1 && level a/other 10
[[ $(play a/other a/own) == 1 && $(play a/other a/own) == 2 && $(count a/other) == 10 ]]

echo 'So does that of its project'
install_at b/project/build/dev/bin && level b/project 1 && level b/other 10
touch b/project/CMakeLists.txt
[[ $(play b/other b/project/build/dev/bin) == 1 && $(count b/project) == 2 && $(count b/other) == 10 ]]

echo 'A save shadows an asset, and never replaces it'
install_at c/own && level c/own/assets 1 && level c/assets 20 && level c/other 10
[[ $(play c/other c/own) == 1 && $(play c/other c/own) == 2 && $(count c/own/assets) == 1 ]]

echo 'With none of its own, the working directory serves'
install_at d/own && level d/other 10
[[ $(play d/other d/own) == 10 && $(count d/other) == 11 ]]

echo 'A file above the program is never replaced unless that is its project'
install_at e/own && level e 20 && mkdir e/other
[[ $(play e/other e/own) == 20 && $(play e/other e/own) == 21 && $(count e) == 20 ]]

echo 'A shipped game does not look above itself'
install_at f/own && level f 20 && level f/assets 30 && mkdir f/other f/own/licenses
touch f/own/licenses/keel.txt
[[ $(play f/other f/own) == none ]]
