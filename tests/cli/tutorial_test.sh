#!/usr/bin/env bash
# Follows docs/tutorial.md, and builds the README's program.
. "$(dirname "$0")/common.sh"

expect 0 Created keel new storm
cd storm
follow "$source_dir/docs/tutorial.md"

awk '/^```cpp/ { copy = 1; next } /^```/ { copy = 0 } copy' "$source_dir/README.md" >readme.cpp
cat >>CMakeLists.txt <<'END'
add_executable(readme readme.cpp)
target_link_libraries(readme PRIVATE keel::keel)
target_precompile_headers(readme REUSE_FROM gameplay)
add_test(NAME readme COMMAND readme --headless --ticks 60)
END

expect 0 '0 tests failed out of 3' keel test -DCMAKE_CXX_FLAGS='-Wall -Wextra -Werror'
expect 0 'level.json: scene' keel check assets/* scenes/level.json
expect 0 'hash ' keel run -- --headless --ticks 120 --record round.replay --hash
expect 0 "$(tail -n 1 "$log")" keel run -- --headless --replay round.replay --hash
