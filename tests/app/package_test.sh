#!/usr/bin/env bash
# Installs Keel, moves the prefix, and builds two programs against it. Usage: package_test.sh SOURCE BUILD
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cmake --install "$2" --prefix "$scratch/first" >/dev/null
mv "$scratch/first" "$scratch/moved prefix"

source=$1/tests/app/package
build() {
    cmake -S "$source" -B "$scratch/$1" -G Ninja -DCMAKE_PREFIX_PATH="$scratch/moved prefix" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "${@:2}"
    cmake --build "$scratch/$1"
    grep -qF -- -ffp-contract=off "$scratch/$1/compile_commands.json"
}

build ecs -DECS_ONLY=ON -DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON --no-warn-unused-cli
"$scratch/ecs/consumer"

build engine
"$scratch/engine/consumer" --headless --ticks 3 --hash | grep '^hash '
