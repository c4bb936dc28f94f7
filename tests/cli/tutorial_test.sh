#!/usr/bin/env bash
# Follows docs/tutorial.md, and builds the README's program. A block that opens as "```cpp file=NAME" goes at the
# end of that file, or with "after=TEXT" below the line that holds the text.
. "$(dirname "$0")/common.sh"

follow() {
    local line words file after
    while IFS= read -r line; do
        [[ $line =~ ^\ *\`\`\`(cpp|cmake) ]] || continue
        read -ra words <<<"$line"
        file=${words[1]:-} after=${words[2]:-}
        [[ $file ]] || fail "$1 has a block that names no file"
        while IFS= read -r line && [[ $line != *'```' ]]; do printf '%s\n' "$line"; done >"$scratch/block"
        if [[ $after ]]; then
            grep -q "${after#after=}" "${file#file=}"
            sed -i "/${after#after=}/r $scratch/block" "${file#file=}"
        else
            cat "$scratch/block" >>"${file#file=}"
        fi
    done <"$1"
}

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
