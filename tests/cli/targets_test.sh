#!/usr/bin/env bash
# Other targets as far as they go with no cross toolchain. The SDK is this machine's compiler under other names,
# and the browser is a script that makes the requests of the page. ship_target.sh tries the real ones.
. "$(dirname "$0")/common.sh"

mkdir -p "$prefix/share/keel/source/cross" sdk/{bin,notices} tools empty
echo "echo Preparing >&2; echo '$scratch/sdk'" >"$prefix/share/keel/source/cross/prepare"
echo 'See /usr/share/common-licenses/LGPL-2.1' >sdk/notices/keel.txt
cat >sdk/toolchain.cmake <<END
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_OBJDUMP "$scratch/tools/imports")
END
cat >tools/imports <<'END'
#!/bin/sh
case $2 in
    *.exe) printf '\tDLL Name: %s\n' KERNEL32.dll libfirst.DLL $MORE_IMPORTS ;;
    *First*) printf '\tDLL Name: %s\n' libsecond.dll ;;
    *) printf '\tDLL Name: %s\n' libfirst.dll ;;
esac
END
cat >tools/chromium <<END
#!/usr/bin/env bash
. '$scratch/page.sh'
END
chmod +x tools/*
for name in libFirst libsecond libunused; do cp /bin/true "sdk/bin/$name.dll"; done
command=$(command -v keel)
PATH=$scratch/tools:$PATH
unset DISPLAY WAYLAND_DISPLAY

# answers STATUS CURL_ARGUMENT...
answers() {
    expect 0 "status $1" curl --silent --noproxy '*' --path-as-is --write-out '\nstatus %{http_code}' "${@:2}"
}

# What the browser does next, with $url as the page's address.
page() {
    cat >"$scratch/page.sh" <<END
url=\${*: -1}
get() { curl --silent --noproxy '*' "\$url\$1" "\${@:2}"; }
post() { get "\$1" --data-binary "\$2"; }
$1
END
}

echo 'Mistakes are named'
touch tool.exe tool.js tool.wasm notes.txt
expect 2 'windows' keel build --target amiga
expect 2 'PROGRAM' keel exec
expect 2 'NAME=VALUE' keel exec --env HOME tool.js
expect 2 'absent' keel exec --data absent tool.js
expect 1 'absent.js: there is no such file' keel exec absent.js
expect 1 'neither an .exe nor a .js' keel exec notes.txt
expect 1 'apt install wine wine64' env PATH="$scratch/empty" "$command" exec tool.exe
expect 1 'apt install chromium' env PATH="$scratch/empty" "$command" exec tool.js
expect 1 'apt install wine wine64' env PATH="$scratch/empty" "$command" run --target windows

echo "A page's output, files and status come back"
printf 'recorded' >in.replay
page "get '' >'$scratch/seen'; post stdout \"read:\$(get input/0)\"; post stderr grumble; post output/0 picture
      post output/1 profile; post output/2 stray; post exit 7; sleep 600"
expect 7 'read: recorded' keel exec --env 'A=b=c' tool.js --replay in.replay --screenshot shot.png \
    --trace=out/trace.json --help '</script>'
grep -qF grumble "$log"
[[ $(<shot.png) == picture && $(<out/trace.json) == profile ]]
grep -qF "\"--screenshot\",\"$PWD/shot.png\",\"--trace=$PWD/out/trace.json\",\"--help\",\"\\u003c/script>\"]" seen
grep -qF '"environment": {"A":"b=c"}' seen
page 'post output/0 picture; post exit 0; sleep 600'
expect 1 'cannot write' keel exec tool.js --screenshot out

echo 'A dead browser or page ends the command'
page 'echo last words; exit 3'
expect 1 'last words' keel exec tool.js
page 'get lifeline --max-time 1; sleep 600'
expect 1 'page in Chromium died' keel exec tool.js

echo 'A headless game is only for whoever has the token, and an interrupt leaves nothing'
mkdir -p data/build temporary
touch data/seen.txt data/build/{CMakeCache.txt,unseen.txt}
ln -s . data/loop
page "sleep 600 & echo \"\$url \$!\" >'$scratch/started'; wait"
TMPDIR=$scratch/temporary keel exec --data data tool.js &
await_text http started
read -r url child <started
answers 200 "$url"
grep -qF "$PWD/data/seen.txt" "$log"
refute grep -qE 'unseen|data/loop' "$log"
answers 404 "${url%/*/}/"
answers 404 "${url%/*/}/input/1"
answers 404 "${url}input/2"
kill $!
wait $! || [[ $? == 143 ]]
refute grep -qs '^State:.*[RS] ' "/proc/$child/status"
rmdir temporary

mkdir -p game/assets/{empty,sub} && cd game
echo 'int main() {}' >main.cpp
printf 'one\n' >'assets/Zoë "1".txt'
printf 'two' >assets/sub/two.txt
touch assets/.hidden
cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.25)
project(game VERSION 1.2 LANGUAGES CXX)
include("$prefix/lib/cmake/keel/game.cmake")
add_executable(game main.cpp)
set_target_properties(game PROPERTIES OUTPUT_NAME Zoë SUFFIX .exe)
if(CMAKE_BINARY_DIR MATCHES "/web-[a-z]*\$")
    set(EMSCRIPTEN ON)
    set_target_properties(game PROPERTIES SUFFIX .js)
    file(WRITE \${CMAKE_BINARY_DIR}/Zoë.wasm module)
endif()
keel_game(game TITLE "<b>\\\$<1:a>; @GAME@" \${ICON})
enable_testing()
add_test(NAME game COMMAND game)
END

echo 'The web zip has the page at its top, and all data in one pack'
expect 0 Preparing keel build --target web
unzip -q dist/Zoë-1.2-web.zip -d ../web
[[ $(LC_ALL=C ls ../web | xargs) == 'game.js game.pack game.wasm icon.png index.html licenses' ]]
ls ../web/licenses/{README.txt,keel.txt,common-licenses/LGPL-2.1} >/dev/null
diff -r ../web dist/Zoë-web
cmp ../web/game.pack <(printf '%s\none\ntwo' \
    '[["assets",null],["assets/Zoë \"1\".txt",4],["assets/empty",null],["assets/sub",null],["assets/sub/two.txt",3]]')
grep -qF '<title>&lt;b&gt;$&lt;1:a&gt;; @GAME@</title>' ../web/index.html
refute grep -q XMLHttpRequest ../web/index.html

echo 'Tests and headless runs go through the browser'
page 'post stdout played; post exit 0; sleep 600'
expect 0 played keel test --target web --release -- --verbose
expect 0 played keel run --target web --release -- --no-draw

echo "The server gives only the game's files, and only at its own address"
keel run --target web --release >../output 2>../served &
await_text Serving ../served
url=$(grep -o 'http://[^ ]*' ../served)
site=${url%/*/}
port=${site##*:}
grep -qE "^ *[0-9]+: 0100007F:$(printf %04X "$port") 00000000:0000 0A" /proc/net/tcp
answers 200 "$site/"
refute grep -qF "$(basename "$url")" "$log"
answers 200 "$site/game.wasm?1" --include
grep -qF 'Content-Type: application/wasm' "$log"
for path in main.cpp ../main.cpp ../../CMakeLists.txt %2e%2e/main.cpp "$PWD/main.cpp" assets/sub/two.txt; do
    answers 404 "$site/$path"
    answers 404 "$url$path"
done
answers 403 "$url" --header "Host: game.invalid:$port"
answers 403 "$url" --header 'Host:'
answers 403 "$site/stdout" --data forged
answers 403 "$site/$(printf %032d 0)/stdout" --data forged
answers 405 "${url}stdout" --request PUT
answers 411 "${url}stdout" --data forged --header 'Content-Length: -1'
answers 413 "${url}stdout" --data forged --header 'Content-Length: 99999999999'
answers 431 "$url" --header "Long: $(printf %070000d 0)"
answers 200 "${url}stdout" --data genuine
[[ $(<../output) == genuine ]]

echo 'A reload has the assets as they are, and a save makes a new build'
printf 'three' >assets/sub/two.txt
answers 200 "$url"
answers 200 "${url}game.pack"
grep -qF three "$log"
echo 'int main() { return 1; }' >main.cpp
await_text Restarting ../served
answers 200 "${url}build"
[[ $(head -n 1 "$log") == 2 ]]
kill $!
wait $! || [[ $? == 143 ]]

echo 'The Windows zip has the DLLs that are imported, and names that Windows can take'
expect 1 'does not allow the name of' keel build --target windows
mv 'assets/Zoë "1".txt' assets/SUB
expect 1 'would be one file on Windows' keel build --target windows
rm assets/SUB
MORE_IMPORTS=libabsent.dll expect 1 'needs libabsent.dll' keel build --target windows
expect 0 Finished keel build --target windows
zip=$(echo dist/Zoë-1.2-*-x86_64.zip)
LC_ALL=C.UTF-8 unzip -q "$zip" -d ../windows
[[ $(LC_ALL=C ls ../windows/Zoë | xargs) == 'Zoë.exe assets libFirst.dll libsecond.dll licenses' ]]
grep -qF libsecond.dll ../windows/Zoë/licenses/README.txt
# Bit 11 of an entry's flags says that its name is UTF-8.
(($(od --address-radix=n --format=u2 --skip-bytes=6 --read-bytes=2 "$zip") & 0x800))
[[ -d build/web-release && -d build/windows-release && -f dist/Zoë-1.2-web.zip ]]

expect 1 'must be a PNG' keel build --target web -D 'ICON=ICON;main.cpp'
echo 'exit 1' >"$prefix/share/keel/source/cross/prepare"
expect 1 'preparing the web target failed' keel build --target web
