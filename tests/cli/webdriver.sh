# Drives a headless Chromium through ChromeDriver. Sourced after common.sh.

# webdriver METHOD PATH [JSON]: prints the answer's value.
webdriver() {
    local answer
    answer=$(curl --silent --show-error --noproxy '*' --fail-with-body --request "$1" "$driver$2" ${3:+--data "$3"}) ||
        { echo "ChromeDriver refused $2: $answer" >&2; return 1; }
    jq --raw-output .value <<<"$answer"
}

start_browser() {
    local flags=(--headless --use-angle=swiftshader --enable-unsafe-swiftshader --window-size=480,400 --mute-audio
        --no-first-run --disable-background-networking --disable-component-update --disable-sync --disable-quic
        --no-proxy-server '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1')
    ((EUID != 0)) || flags+=(--no-sandbox)
    # In a group of its own, so that the browser goes with it however the test ends.
    TMPDIR=$scratch XDG_CONFIG_HOME=$scratch setsid chromedriver --port=0 >"$scratch/driver.log" 2>&1 &
    groups+=("-$!")
    await_text 'started successfully' "$scratch/driver.log"
    driver=http://127.0.0.1:$(sed -n 's/.*successfully on port \([0-9]*\).*/\1/p' "$scratch/driver.log")
    # A test's own certificate is signed by nobody.
    local wish='{capabilities: {alwaysMatch: {acceptInsecureCerts: true,
        "goog:chromeOptions": {args: (. | rtrimstr("\n") | split("\n"))}}}}'
    wish=$(printf '%s\n' "${flags[@]}" | jq --raw-input --slurp "$wish")
    driver+=/session/$(webdriver POST /session "$wish" | jq --raw-output .sessionId)
}

visit() {
    webdriver POST /url "$(jq --null-input --arg url "$1" '{url: $url}')" >/dev/null
}

# Prints the value of a JavaScript expression.
evaluate() {
    webdriver POST /execute/sync "$(jq --null-input --arg code "return $1" '{script: $code, args: []}')"
}

await_page() {
    for _ in {1..240}; do
        [[ $(evaluate "Boolean($1)") == true ]] && return
        sleep 0.5
    done
    evaluate document.body.innerText >"$log"
    fail "the page never had $1. It says:"
}

# key keyDown|keyUp KEY
key() {
    webdriver POST /actions "$(jq --null-input --arg type "$1" --arg key "$2" \
        '{actions: [{type: "key", id: "keyboard", actions: [{type: $type, value: $key}]}]}')" >/dev/null
}

# Keeps what the game prints where the test can read it.
keep_console() {
    local source='window.printed = ""; console.log = (line) => { window.printed += line; };'
    webdriver POST /goog/cdp/execute "$(jq --null-input --arg source "$source" \
        '{cmd: "Page.addScriptToEvaluateOnNewDocument", params: {source: $source}}')" >/dev/null
}
