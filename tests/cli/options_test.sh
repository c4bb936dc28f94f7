#!/usr/bin/env bash
. "$(dirname "$0")/common.sh"
game=$source_dir/tests/cli/flat_game

# links OPTION...: the command that would link a game which has Keel as a subfolder.
links() {
    cmake -S "$game" -B subfolder -G Ninja -DKEEL_SOURCE="$source_dir" -DKEEL_{3D,PHYSICS,AUDIO,TOOLS}=ON "$@" >"$log"
    ninja -C subfolder -t commands flat_game | tail -n 1
}

echo 'Each option takes its libraries with it'
whole=$(links)
while read -r option libraries; do
    without=$(links "-D$option=OFF")
    for library in $libraries; do
        grep -q "$library" <<<"$whole"
        refute grep -q "$library" <<<"$without"
    done
done <<'END'
KEEL_3D tinygltf tinyobjloader Bullet
KEEL_PHYSICS box2d Bullet
KEEL_AUDIO openal sndfile
KEEL_TOOLS imgui
END

echo 'What is left builds, installs and runs, even the tools, which reach into every part'
# Unoptimised and one unit a module, to keep the test short.
cmake -S "$source_dir" -B small -G Ninja -DKEEL_{3D,PHYSICS,AUDIO}=OFF -DCMAKE_UNITY_BUILD=ON \
    -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 >"$log"
cmake --build small --parallel 2
cmake --install small --prefix "$scratch/small prefix" >"$log"
cmake -S "$game" -B installed -G Ninja -Dkeel_ROOT="$scratch/small prefix" >"$log"
refute grep -iE 'tinygltf|tinyobj|box2d|bullet|openal|sndfile' {small,installed}/CMakeCache.txt
cmake --build installed
expect 0 'hash ' installed/flat_game --headless --ticks 2 --hash
