#!/usr/bin/env bash
# Follows docs/going-online.md, and plays the result between Linux, Wine and Chromium. Then a shipped page joins
# `keel serve` through nginx, which is set up as docs/relay.md says.
here=$(cd "$(dirname "$0")" && pwd)
# The user's own cache, since a target takes long to prepare.
cache=${XDG_CACHE_HOME:-$HOME/.cache}
set -- "$here/../.." "$(realpath "$here/../../build/release")"
. "$here/common.sh"
. "$here/webdriver.sh"
export XDG_CACHE_HOME=$cache
unset DISPLAY WAYLAND_DISPLAY

expect 0 Created keel new balloons
cd balloons
follow "$source_dir/docs/going-online.md"
# Each player flies at random, and says how many balloons move.
cat >pilot.hpp <<'END'
#include <cstdio>

inline void add_pilot(keel::App& app) {
    app.system(keel::Phase::PreRender, [dice = keel::Random{}](keel::Input& input, const keel::Online& online) mutable {
        dice.state += static_cast<std::uint64_t>(online.local_player());
        for (const keel::Key key : {keel::Key::W, keel::Key::A, keel::Key::S, keel::Key::D})
            if (dice.chance(0.08F)) input.inject(keel::KeyEvent{key, dice.chance(0.5F) ? keel::Action::Press : keel::Action::Release});
    });
    app.system(keel::Phase::PreRender, [said = 0](keel::Query<const Balloon> balloons, const keel::NetworkStats& stats) mutable {
        int moving = 0;
        for (auto [balloon] : balloons) moving += balloon.velocity != keel::Vec2() ? 1 : 0;
        if (stats.confirmed_tick > 300 && std::exchange(said, moving) != moving) std::printf("%d balloons fly.\n", moving);
        std::fflush(stdout);
    });
}
END
sed -i '1a #include "pilot.hpp"
s/return app.run();/add_pilot(app);\n&/' main.cpp

# On the web, the build that ships is also the one that `keel run --release` starts.
expect 0 Finished keel build --target web
for target in linux windows; do expect 0 'hash ' keel run --target $target --release -- --no-draw --ticks 1 --hash; done

# play NAME TARGET FLAG...
play() {
    keel run --target "$2" --release -- --no-draw "${@:3}" >"$scratch/$1.log" 2>&1 &
}

# agree PID:NAME...: all end well and on one hash, with no desync on the way.
agree() {
    local peer hashes=()
    for peer in "$@"; do
        log=$scratch/${peer#*:}.log
        wait "${peer%:*}" || fail "${peer#*:} failed:"
        grep -qF "$# balloons fly." "$log" || fail "${peer#*:} never saw every balloon fly:"
        refute grep -F desync "$log"
        hashes+=("$(grep -o '^hash [0-9a-f]*' "$log")")
    done
    [[ $(printf '%s\n' "${hashes[@]}" | sort -u | wc -l) == 1 ]] || fail "the hashes differ: ${hashes[*]}"
    log=$scratch/log
}

code_in() {
    await_text 'code is' "$scratch/$1.log"
    sed -n 's/.*--room \([0-9A-Z]*\).*/\1/p' "$scratch/$1.log"
}

echo 'Windows hosts, and Linux and Chromium join'
ending=(--ticks 900 --hash)
play windows windows --host 0 --wait-for 3 "${ending[@]}" --record match.replay
peers=("$!:windows")
code=$(code_in windows)
address=127.0.0.1:$(sed -n 's/.*hosting on port \([0-9]*\).*/\1/p' "$scratch/windows.log")
play linux linux --join "$address" "${ending[@]}"
peers+=("$!:linux")
play web web --join "$address" --room "$code" "${ending[@]}"
agree "${peers[@]}" "$!:web"
expect 0 "$(grep '^hash ' "$scratch/linux.log")" keel run --release -- --no-draw --replay match.replay --hash

echo 'A page joins a relay through nginx'
keel serve --bind 127.0.0.1 --port 0 2>"$scratch/relay.log" &
await_text 'serving on' "$scratch/relay.log"
address=$(grep -o '127.0.0.1:[0-9]*' "$scratch/relay.log")
port=$(python3 -c 'import socket; s = socket.create_server(("127.0.0.1", 0)); print(s.getsockname()[1])')
openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=127.0.0.1 -out "$scratch/relay.pem" -keyout "$scratch/relay.key" 2>/dev/null
{
    echo "daemon off; master_process off; pid $scratch/nginx.pid; events {} http { access_log off;"
    echo 'types { text/html html; text/javascript js; application/wasm wasm; }'
    for kind in client_body proxy fastcgi uwsgi scgi; do echo "${kind}_temp_path $scratch/nginx-$kind;"; done
    awk '/^```nginx/ { copy = 1; next } /^```/ { copy = 0 } copy' "$source_dir/docs/relay.md" |
        sed "s|listen 443 ssl;|listen 127.0.0.1:$port ssl; root $PWD/dist/balloons-web;|; s|/etc/ssl|$scratch|; s|127.0.0.1:7777|$address|"
    echo '}'
} >"$scratch/nginx.conf"
/usr/sbin/nginx -e "$scratch/nginx.log" -c "$scratch/nginx.conf" &

# Not under `keel run`, which would rebuild it at the edit below, while another `keel run` does.
build/release/bin/balloons --no-draw --join "$address" --wait-for 2 >"$scratch/founder.log" 2>&1 &
code=$(code_in founder)
start_browser
keep_console
visit "https://127.0.0.1:$port/#join=wss://127.0.0.1:$port/relay&room=$code"
await_page 'printed.includes("2 balloons fly.")'
# Its ticket outlasts a reload.
webdriver POST /refresh '{}' >/dev/null
await_text '"Player 2" is back' "$scratch/relay.log"
await_page 'printed.includes("2 balloons fly.")'
refute grep -F differs "$scratch/relay.log"

sed -i 's/VERSION 0.1.0/VERSION 0.2.0/' CMakeLists.txt
expect 1 'another version: "0.1.0" there, and "0.2.0" here' keel run --release -- --no-draw --join "$address" --room "$code"
echo 'Linux, Windows and the web play together'
