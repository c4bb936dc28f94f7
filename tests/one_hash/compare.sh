#!/usr/bin/env bash
# compare.sh PLATFORM...: checks that the programs in build/PLATFORM compute what those in build/release do.
# `./dev hashes` builds them first.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
build=$(realpath "$here/../../build")
games=(asteroids marble platformer swarm)
ticks=1800
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
status=0

# run PLATFORM PROGRAM [ARGUMENT...]
run() {
    local program=$build/$1/$2 keel=$build/release/bin/keel libraries data=()
    libraries=$(sed -n 's|^CMAKE_TOOLCHAIN_FILE:[A-Z]*=\(.*\)/toolchain.cmake$|\1|p' "$build/$1/CMakeCache.txt")
    [[ -e $program.assets ]] && data=(--data "$program.assets")
    case $1 in
        windows) "$keel" exec --env "WINEPATH=Z:$libraries/bin" "$program.exe" "${@:3}" ;;
        web) "$keel" exec "${data[@]}" --data "$scratch" "$program.js" "${@:3}" ;;
        arm64) qemu-aarch64 -L "$libraries" "$program" "${@:3}" ;;
        *) "$program" "${@:3}" ;;
    esac
}

# check NAME COMMAND...: the command's output is shown only if it fails.
check() {
    if "${@:2}" >log 2>&1; then
        printf '%-8s %-11s same\n' "$platform" "$1"
    else
        printf '%-8s %-11s DIFFERS\n' "$platform" "$1"
        cat log
        status=1
    fi
}

compare_piles() {
    run "$platform" tests/one_hash/piles | diff piles.txt -
}

compare_game() {
    run "$platform" "bin/$1" --no-draw --replay "$scratch/$1.replay" 2>&1 | tee game.log &&
        grep -qF "the hashes match, up to tick $ticks" game.log
}

run release tests/one_hash/piles >piles.txt
play='{"keel::UiMessage": {"event": {"keel::ButtonPressed": {"id": "Play"}}}}'
python3 "$here/random_play.py" $ticks "$play" >keys.replay
for game in "${games[@]}"; do
    flags=(--no-draw --replay keys.replay --record "$game.replay")
    # Hashing ten thousand drones at every tick takes minutes in an emulator.
    [[ $game == swarm ]] && flags+=(--count 1000)
    run release "bin/$game" "${flags[@]}" >log 2>&1 || { cat log; exit 1; }
done

for platform in "$@"; do
    check functions run "$platform" tests/core/core_tests --gtest_filter='Libm*' --gtest_brief=1
    check piles compare_piles
    for game in "${games[@]}"; do check "$game" compare_game "$game"; done
done
exit $status
