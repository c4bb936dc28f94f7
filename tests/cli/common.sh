# Sourced by each test, which gets SOURCE and BUILD as arguments. It leaves the test in a scratch folder, with
# `keel` on the path from a prefix that has been moved.
set -euo pipefail
source_dir=$1
scratch=$(mktemp -d)
# Process groups to end with the test, each as -ID.
groups=()
clean_up() {
    # A browser that is asked to end goes on writing to its profile.
    kill -KILL -- "${groups[@]}" 2>/dev/null || true
    kill $(jobs -p) 2>/dev/null || true
    wait 2>/dev/null
    rm -rf "$scratch" 2>/dev/null || { sleep 2; rm -rf "$scratch"; }
}
trap clean_up EXIT
trap 'echo "failed at line $LINENO: $BASH_COMMAND"' ERR
cd "$scratch"
cmake --install "$2" --prefix first >/dev/null
prefix="$scratch/moved prefix"
mv first "$prefix"
export PATH="$prefix/bin:$PATH" XDG_CACHE_HOME=$scratch/cache
log=$scratch/log

fail() {
    echo "$1"
    cat "$log"
    exit 1
}

# expect STATUS TEXT COMMAND...: the command ends with that status, and prints that text.
expect() {
    local status=0
    "${@:3}" >"$log" 2>&1 || status=$?
    [[ $status == "$1" ]] || fail "'${*:3}' ended with $status, not $1:"
    grep -qF -- "$2" "$log" || fail "'${*:3}' did not print '$2':"
}

# await_text TEXT FILE: within two minutes, the file holds that text.
await_text() {
    for _ in {1..1200}; do
        grep -qsF -- "$1" "$2" && return
        sleep 0.1
    done
    log=$2 fail "never saw '$1':"
}

refute() {
    if "$@"; then fail "'$*' should have failed"; fi
}

# follow PAGE: makes a manual page's edits. A block that opens as "```cpp file=NAME" goes at the end of that file,
# or with "after=TEXT" below the line that holds the text.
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
