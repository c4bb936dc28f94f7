#!/usr/bin/env bash
# processes_test.sh ARENA KEEL: matches between real processes on loopback, which are stopped and killed. The
# stories mostly wait, so they run side by side.
set -euo pipefail
arena=$1 keel=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# play NAME FLAG...: starts a peer, which writes to NAME.log, and leaves its process id in $NAME.
play() {
    "$arena" --no-draw --hash --bot "$RANDOM" "${@:2}" >"$1.log" 2>&1 &
    printf -v "$1" %s $!
}

# await TEXT NAME
await() {
    for _ in {1..600}; do
        grep -qs -- "$1" "$2.log" && return
        sleep 0.1
    done
    echo "$2 never said '$1'"
    return 1
}

# ends NAME STATUS
ends() {
    local status=0
    wait "${!1}" || status=$?
    [[ $status == "$2" ]] || { echo "$1 ended with $status, not $2"; return 1; }
}

# agree NAME...: all end well, and on one hash.
agree() {
    local name
    for name in "$@"; do ends "$name" 0; done
    [[ $(grep -h '^hash ' "${@/%/.log}" | uniq -c | awk '{ print $1 }') == "$#" ]]
    ! grep -q desync "${@/%/.log}"
}

# Each of these two sets $address.
serve() {
    "$keel" serve --bind 127.0.0.1 --port 0 2>relay.log &
    relay=$!
    await 'serving on' relay
    address=$(grep -o '127.0.0.1:[0-9]*' relay.log)
}

host() {
    play first --host 0 "$@"
    await 'code is' first
    address=127.0.0.1:$(sed -n 's/.*hosting on port \([0-9]*\).*/\1/p' first.log)
}

# found FLAG...: starts a match on the relay, and sets $code.
found() {
    play first --join "$address" "$@"
    await 'code is' first
    code=$(sed -n 's/.*--room //p' first.log)
}

a_stopped_peer_holds_up_nobody_and_a_killed_one_gets_its_seat_back() {
    host --wait-for 2 --ticks 1200 --record first.replay
    play sleeper --join "$address" --ticks 1200
    await 'as player 1' sleeper
    play victim --join "$address" --settings kept
    await 'as player 2' victim
    kill -STOP "$sleeper"
    kill -KILL "$victim"
    play reborn --join "$address" --settings kept --ticks 1200 --record reborn.replay
    await 'as player 2' reborn
    kill -CONT "$sleeper"
    agree first sleeper reborn
    grep -qF 'comings +0+1+2~2*2.' first.log
    play alone --replay first.replay
    play late --replay reborn.replay
    agree alone late
    [[ $(grep '^hash ' alone.log) == $(grep '^hash ' first.log) ]]
}

a_peer_that_is_stopped_for_long_drops_and_comes_back() {
    serve
    found --wait-for 2 --ticks 1200
    play sleeper --join "$address" --room "$code" --ticks 1200
    await 'as player 1' sleeper
    sleep 1
    kill -STOP "$sleeper"
    await '"Player 2" goes' relay
    kill -CONT "$sleeper"
    agree first sleeper
    grep -qF 'comings +0+1~1*1.' first.log
}

a_relay_that_is_stopped_goes_on_and_one_that_is_asked_to_stop_says_so() {
    serve
    found --wait-for 2 --ticks 300
    play stranger --join "$address" --room WRONG
    ends stranger 1
    await 'no match has that code' stranger
    play second --join "$address" --room "$code" --ticks 300
    await 'as player 1' second
    kill -STOP "$relay"
    sleep 3
    kill -CONT "$relay"
    agree first second

    rm first.log
    found
    sleep 1
    kill -TERM "$relay"
    ends relay 0
    ends first 0
    await 'the relay is shutting down' first
    await 'stopped' relay
}

a_relay_that_is_killed_ends_the_run_with_the_reason() {
    serve
    found --ticks 100000
    sleep 1
    kill -KILL "$relay"
    ends first 1
    await 'the connection to the relay was lost' first
}

stories=$(declare -F | awk '$3 ~ /^a_/ { print $3 }')
for story in $stories; do
    mkdir "$scratch/$story"
    (
        cd "$scratch/$story"
        trap 'kill -KILL $(jobs -p) 2>/dev/null || true' EXIT
        "$story"
        touch passed
    ) &
done
wait
status=0
for story in $stories; do
    [[ -f $scratch/$story/passed ]] && continue
    echo "failed: $story"
    (cd "$scratch/$story" && tail -n 20 ./*.log)
    status=1
done
exit $status
