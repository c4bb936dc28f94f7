# Takes packages and sources from Debian. The script that reads this has set `cache` and `target`.

say() { echo "keel: $*"; }
fail() { say "error: $*"; exit 1; }

need() {
    local package missing=() sudo=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || sudo=(sudo)
    say "installing ${missing[*]}"
    "${sudo[@]}" apt-get update -qq &&
        "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" ||
        fail "the $target target needs packages. As root, run: apt-get install ${missing[*]}"
}

# apt_for RELEASE ARGUMENT...: apt-get with lists of its own, so that it needs no root and changes no system file.
apt_for() {
    local state=$cache/apt/$1
    apt-get -qq -o "Dir::Etc::SourceList=$state/sources.list" -o "Dir::Etc::SourceParts=$state/parts" \
        -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state/cache" -o "APT::Sandbox::User=$(id -un)" "${@:2}"
}

# list_mirrors deb|deb-src RELEASE: those from which this machine takes Debian's packages.
list_mirrors() {
    # shellcheck disable=SC2016 # apt fills these in.
    apt-get indextargets --format '$(REPO_URI) $(LABEL)' 'Created-By: Packages' 'Origin: Debian' | sort -u |
        sed -n -e "s|^\(.*\) Debian$|$1 \1 $2 main|p" -e "s|^\(.*\) Debian-Security$|$1 \1 $2-security main|p"
}

update_lists() {
    local state=$cache/apt/$1
    mkdir -p "$state"/{parts,lists/partial,cache/archives/partial}
    list_mirrors deb-src "$1" >"$state/sources.list"
    [[ -s $state/sources.list ]] || fail "apt knows no Debian mirror. As root, run: apt-get update"
    apt_for "$1" update --error-on=any || fail "cannot read the list of sources of Debian $1"
}

# Reads lines of a name and a release.
fetch_sources() {
    local name release draft=$cache/sources/draft
    local -A is_listed=()
    # All targets share them.
    exec 5>"$cache/sources.lock"
    flock 5
    while read -r name release; do
        [[ -d $cache/sources/$name ]] && continue
        [[ ${is_listed[$release]:-} ]] || update_lists "$release"
        is_listed[$release]=1
        say "fetching the source of $name"
        rm -rf "$draft"
        mkdir -p "$draft"
        (cd "$draft" && apt_for "$release" source --only-source "$name") </dev/null >/dev/null ||
            fail "cannot fetch the source of $name"
        mv "$draft"/*/ "$cache/sources/$name"
    done
    rm -rf "$draft"
    exec 5>&-
}

# digest FOLDER PATH...: of the names and contents of the files.
digest() {
    (cd "$1" && find "${@:2}" -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum) | sha256sum | cut -c1-16
}
