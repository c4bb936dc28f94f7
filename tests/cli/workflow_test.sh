#!/usr/bin/env bash
# A newcomer's first hour, in a folder whose name CMake and the shell would both misread.
. "$(dirname "$0")/common.sh"

await() {
    for _ in {1..2000}; do
        grep -qF -- "$1" "$log" && return
        kill -0 "$runner" || break
        sleep 0.1
    done
    fail "never saw '$1':"
}

# Saves as many editors do, by renaming. The game then prints the word and its process id, and does the rest.
edit() {
    sed "s|return app.run();|printf(\"$1 %d\\\\n\", getpid()); fflush(stdout); $2|; 1a #include <unistd.h>" \
        "$scratch/main.cpp" >main.cpp.new
    mv main.cpp.new main.cpp
}

pid_of() {
    await "$1 "
    sed -n "s/^$1 //p" "$log"
}

# With job control, since a shell otherwise starts background jobs deaf to Ctrl-C. The window is paced and tiny.
start() {
    : >"$log"
    set -m
    SDL_VIDEODRIVER=offscreen ALSOFT_DRIVERS=null keel run -- --size 64x36 >"$log" 2>&1 </dev/null &
    runner=$!
    set +m
}

expect_end() {
    local status=0
    wait "$runner" || status=$?
    [[ $status == "$1" ]] || fail "keel run ended with $status, not $1:"
}

project='Zoë'\''s "big" $game; #2'
expect 0 Created keel new "$project"
cd "$project"
cp main.cpp game.hpp "$scratch"
expect 0 '100% tests passed' keel test
(cd assets && expect 0 'hash ' keel run -- --headless --ticks 30 --hash --screenshot "$scratch/developed.png")
refute grep -E 'warning|error' "$log"
hash=$(tail -n 1 "$log")

echo 'Saving restarts the game, and a mistake leaves it running'
edit first 'return app.run();'
start
first=$(pid_of first)
edit second 'return no_such_name;'
await 'old game keeps running'
grep -qF no_such_name "$log"
kill -0 "$first"
edit third 'return app.run();'
third=$(pid_of third)
refute kill -0 "$first" 2>/dev/null
await 'resumed at tick'

echo 'The world outlasts a change of fields, and one key starts afresh'
sed -i 's/int stars = 0;/& int best = 7;/; s/Score, stars/&, best/' game.hpp
edit fourth 'app.frame(0); printf("best %d at tick %d.\\n", app.world().resource<Score>().best, int(app.world().tick_count())); fflush(stdout); if (app.world().tick_count() > 0) app.input().inject(keel::KeyEvent{keel::Key::F8}); else return app.run(); return 0;'
await 'best 7'
await 'tick 0.'
third=$(pid_of fourth | tail -n 1)
[[ $(grep -c 'resumed at tick' "$log") == 2 ]] || fail 'it did not resume twice, and then start afresh:'

echo 'An interrupt leaves no game and no compiler behind'
: >"$log"
touch game.hpp
await Rebuilding
sleep 0.5
kill -INT "$runner"
expect_end 130
refute kill -0 "$third" 2>/dev/null
sleep 0.5
refute grep -lsF "$XDG_CACHE_HOME" /proc/[0-9]*/cmdline

echo "The game's status is the command's"
edit last 'return 7;'
expect 7 'last ' keel run -- --headless
cp "$scratch"/{main.cpp,game.hpp} .

echo 'A failing test fails the command'
echo 'add_test(NAME doomed COMMAND false)' >>CMakeLists.txt
expect 1 'doomed (Failed)' keel test

echo 'The archive needs neither the project nor Keel'
touch assets/.swap-file
mkdir -p data/levels
mv scenes/level.json data/levels/
sed -i 's#scenes/level.json#data/levels/level.json#' game.cpp
sed -i 's#DATA assets scenes#DATA data/levels#' CMakeLists.txt
expect 0 Finished keel build
refute grep -F warning "$log"
mkdir "$scratch/friend"
tar -xf dist/*.tar.gz -C "$scratch/friend"
cd /
rm -rf "${scratch:?}/$project" "$prefix" "$XDG_CACHE_HOME"
game=$scratch/friend/Zoë-s-big-game-2
expect 0 "$hash" "$game/${game##*/}" --headless --ticks 30 --hash --screenshot "$scratch/shipped.png"
cmp "$scratch/developed.png" "$scratch/shipped.png"
expect 0 "$game/lib/libSDL2" ldd "$game/${game##*/}"
ls "$game"/licenses/{README,keel,libglm-dev,libsdl2-2.0-0}.txt "$game"/lib/spare/libX11.so.* >/dev/null
[[ -z $(find "$game" -name 'libc.so*' -o -name 'libGL*' -o -name 'libEGL*' -o -name '.swap-file') ]]
