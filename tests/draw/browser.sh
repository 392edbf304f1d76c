# shellcheck shell=bash
# Drives a headless Chromium over the DevTools protocol, on a pair of pipes. Source it after
# check.sh. Every event that the browser sends is kept in the file `events`.

browser_start() {
    mkfifo to_browser from_browser
    # No name resolves, so neither the browser nor a page can reach another host.
    HOME=$PWD timeout 240 chromium --headless --no-sandbox --disable-gpu --disable-dev-shm-usage \
        --remote-debugging-pipe --user-data-dir="$PWD/profile" --window-size=1400,900 \
        --no-first-run --disable-background-networking --disable-component-update \
        --no-proxy-server --host-resolver-rules='MAP * ~NOTFOUND' about:blank \
        3<to_browser 4>from_browser >browser.log 2>&1 &
    browser=$!
    exec 3>to_browser 4<from_browser
    # The browser leaves when its pipe closes.
    # shellcheck disable=SC2154 # check.sh sets it
    trap 'exec 3>&- 4<&-; wait "$browser" || true; rm -rf "$scratch"' EXIT

    requests=0 session=
    call Target.createTarget '{"url": "about:blank"}'
    call Target.attachToTarget "$(jq -c '.result + {flatten: true}' <<<"$reply")"
    session=$(jq -r .result.sessionId <<<"$reply")
    for domain in Page Runtime Log Network; do
        call "$domain.enable" '{}'
    done
}

# read_until TEXT: reads up to a message that has TEXT, and leaves that in $reply.
read_until() {
    while IFS= read -r -d '' -t 120 -u 4 reply; do
        [[ $reply != *"$1"* ]] || return 0
        echo "$reply" >>events
    done
    fail "the browser did not send $1: $(tail -n 5 browser.log)"
}

# call METHOD PARAMETERS
call() {
    printf '{"id":%d,%s"method":"%s","params":%s}\0' $((++requests)) \
        "${session:+\"sessionId\":\"$session\",}" "$1" "$2" >&3
    read_until "{\"id\":$requests,"
    [[ $reply != *'"error":'* && $reply != *'"exceptionDetails":'* ]] || fail "$1 $2: $reply"
}

# evaluate EXPRESSION: leaves its value in $value. $ and $$ select, as in the browser's console.
evaluate() {
    call Runtime.evaluate "$(jq -nc --arg expression "$1" \
        '{$expression, includeCommandLineAPI: true, awaitPromise: true, returnByValue: true}')"
    value=$(jq -r .result.result.value <<<"$reply")
}

# shows EXPECTED EXPRESSION
shows() {
    evaluate "$2"
    [[ $value == "$1" ]] || fail "$2 is '$value', not '$1'"
}

open_page() {
    call Page.navigate "{\"url\": \"file://$PWD/$1\"}"
    shows complete 'new Promise(done => document.readyState == "complete" ? done("complete")
        : addEventListener("load", () => done(document.readyState)))'
}

# press KEY...
press() {
    local key kind
    for key; do
        for kind in keyDown keyUp; do
            call Input.dispatchKeyEvent "{\"type\": \"$kind\", \"key\": \"$key\"}"
        done
    done
}

# point_at ELEMENT [FRACTION]: moves the mouse to the middle of an element, or that far across it.
point_at() {
    evaluate "(box => \`\"x\": \${box.x + ${2:-0.5} * box.width}, \"y\": \${box.y + box.height / 2}\`)
        ($1.getBoundingClientRect())"
    mouse=$value
    call Input.dispatchMouseEvent "{\"type\": \"mouseMoved\", $mouse}"
}

# click ELEMENT [FRACTION]
click() {
    point_at "$@"
    for kind in mousePressed mouseReleased; do
        call Input.dispatchMouseEvent "{\"type\": \"$kind\", \"button\": \"left\", \"clickCount\": 1, $mouse}"
    done
}

# The console's messages and the requests so far, one a line, but for the pages themselves.
complaints() {
    call Runtime.evaluate '{"expression": "new Promise(setTimeout)", "awaitPromise": true}'
    jq -c 'select((.method // "") | test("exceptionThrown|consoleAPICalled|entryAdded|Dialog"))
        // select(.method == "Network.requestWillBeSent" and .params.type != "Document")' events
}
