#!/usr/bin/env bash
. "$(dirname "$0")/common.sh"

expect 0 'keel 0.' keel --version
expect 0 'restart' keel --help
expect 0 '--template' keel new --help
expect 2 'Usage' keel
expect 2 'frobnicate' keel frobnicate
expect 2 '4d' keel new game --template 4d
[[ ! -e game ]]

expect 0 'cd game' keel new game
refute grep -q $'\e' "$log"
ls game/{CMakeLists.txt,README.md,.gitignore,main.cpp,assets,scenes,tests} >/dev/null
refute grep -rIE '@(NAME|TITLE)@' game

echo mine >game/main.cpp
expect 1 'Nothing was written' keel new game
[[ $(<game/main.cpp) == mine ]]
touch file
expect 1 'not a folder' keel new file

# What `git init` leaves is no obstacle, but a file of the user's is, even a hidden one.
mkdir -p cloned/.git ignoring
(cd cloned && expect 0 Created keel new .)
grep -qF 'project(cloned ' cloned/CMakeLists.txt
echo mine >ignoring/.gitignore
expect 1 .gitignore keel new ignoring

expect 0 "cd 'games/Zoë'\\''s \"@NAME@\" \\1/'" keel new "games/Zoë's \"@NAME@\" \\1/"
grep -qF '"Zoë'\''s \"@NAME@\" \\1"' games/*/main.cpp
grep -qF 'project(Zoë-s-NAME-1 ' games/*/CMakeLists.txt

# These are the names of targets, so Ninja would refuse the build or build the wrong thing.
for name in test all clean help gameplay game_test; do
    expect 0 Created keel new "named/$name"
    grep -qF "project($name-game " "named/$name/CMakeLists.txt"
done
expect 0 'Build files' cmake -S named/test -B named/test/build -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
expect 0 bin/test-game ninja -C named/test/build -n all

expect 1 'keel new DIR' keel run
mkdir plain
printf 'cmake_minimum_required(VERSION 3.25)\nproject(plain NONE)\n' >plain/CMakeLists.txt
expect 1 'keel_game(TARGET)' keel run -C plain
