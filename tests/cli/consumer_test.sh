#!/usr/bin/env bash
. "$(dirname "$0")/common.sh"

# build FOLDER [OPTION...]. One unit a module, to keep the test short.
build() {
    cmake -S "$source_dir/tests/cli/consumer" -B "$1" -G Ninja -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 \
        --no-warn-unused-cli "${@:2}"
    cmake --build "$1"
    grep -qF -- -ffp-contract=off "$1/build.ninja"
    refute grep -E -- '-Wall|-Werror|_tests|swarm|keel_cli' "$1/build.ninja"
}
no_graphics=(-DCMAKE_DISABLE_FIND_PACKAGE_{SDL2,PkgConfig}=ON)

echo 'The ECS alone, installed'
build installed "${no_graphics[@]}"
installed/ecs_only

echo 'The ECS alone, from source, adds nothing to what its user installs'
build fetched -DKEEL_SOURCE="$source_dir" -DKEEL_ECS_ONLY=ON "${no_graphics[@]}"
fetched/ecs_only
cmake --install fetched --prefix shipped
[[ $(find shipped -type f) == shipped/bin/ecs_only ]]
