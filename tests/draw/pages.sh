# Uses the pages in a headless Chromium, and holds what they show against the text formats.
# shellcheck shell=bash source=tests/support/check.sh disable=SC2016 # $ is also JavaScript
source "$(cd "$(dirname "$0")" && pwd)/../support/check.sh"
# shellcheck source=tests/draw/browser.sh
source "$root/tests/draw/browser.sh"
browser_start

status='$("#status").value'
labels='$$("#tree .arc").filter(arc => getComputedStyle(arc).display != "none")
    .map(arc => Number(arc.querySelector("text").textContent)).sort((a, b) => a - b).join(" ")'

# rounds_of PACKET LAST: the rounds, up to LAST, in which plan.csv sends the packet.
rounds_of() {
    awk -F, -v packet="$1" -v last="$2" 'NR > 1 && $5 == packet && $1 <= last { print $1 }' plan.csv |
        sort -n | paste -sd' '
}

steps_through_a_schedule() {
    roundel plan 4x6 -o plan.csv
    roundel draw 4x6 --packet 7 -o torus.html
    open_page torus.html
    shows "round 6 of 6" "$status"
    press Home
    for round in 0 1 2 3 4 5 6; do
        shows "round $round of 6" "$status"
        shows "$(rounds_of 7 "$round")" "$labels"
        shows "$(grep -c "^$round," plan.csv)" '$$(".lane:not(.l0)").length'
        press ArrowRight
    done
    press ArrowLeft
    shows "round 5 of 6" "$status"
    click '$("#back")'
    shows "round 4 of 6" "$status"
    click '$("#frame")' 0.33
    shows "round 2 of 6" "$status"
    click '$("#step")'
    shows "round 3 of 6" "$status"

    click '$$("#tree .node")[20]'
    shows 20 '$("#tree .root title").textContent'
    shows "$(awk -F, '$5 == 20 && $1 <= 3 { print $3 }' plan.csv | sort -n | paste -sd' ')" \
        '$$("#tree .node:not([color=\"#c9ccd6\"]) title").map(name => name.textContent).join(" ")'
    press ArrowDown
    shows 21 '$("#packet").value'
    point_at '$(".lane:nth-of-type(3)")'
    shows "0 → 1: 1 packet now, 3 packets so far" '$("#readout").textContent'

    press End " "
    shows true '$("#play").classList.contains("playing") && $("#frame").value < 6'
    click '$("#play")'
    shows false '$("#play").classList.contains("playing")'
    evaluate '$("#speed").value = 4'
    click '$("#play")'
    shows "round 6 of 6" 'new Promise(done => new MutationObserver(() => done(document.getElementById("status").value))
        .observe($("#play"), {attributes: true}))'
}

# Over all rounds, the fullest node shows as many buffers as the verifier counts.
shows_the_buffers() {
    roundel draw "$@" -o buffers.html
    open_page buffers.html
    shows "$(roundel plan "$@" --format json | jq .buffers)" '(() => {
        let most = 0;
        for (let round = Number($("#frame").max); round >= 0; round--) {
            most = Math.max(most, ...$$(".router text").map(count => Number(count.textContent)));
            $("#back").click();
        }
        return most;
    })()'
}

keeps_names_as_text() {
    local hostile='"</script><img src=x onerror=alert(1)>"'
    printf 'a,b\n<script>,b&amp;\nb&amp;,%s\n%s,<script>\n' "$hostile" "$hostile" >names.csv
    for file in names.html names.svg; do
        roundel draw graph:names.csv --minimize latency --packet '<script>' -o "$file"
        open_page "$file"
        shows '</script><img src=…|<script>|b&amp;' \
            '$$(".name").slice(0, 3).map(name => name.textContent).join("|")'
        shows '<script>' '$(".root title").textContent'
        shows 0 '$$("img, parsererror").length'
    done
}

steps_through_an_election() {
    roundel elect --nodes 20 --wake random --trace -o election.html >trace
    open_page election.html
    press Home
    for round in {0..10}; do
        shows "round $round of 10" "$status"
        awk -v last="$round" '/^round/ && $2 > last { exit } /accepted/ { owner[$3] = $1 }
            END { for (node in owner) print node " is owned by " owner[node] }' trace >owners
        shows "$(sort -n owners)" '$$(".frame:not([hidden]) .seat title").map(t => t.textContent).join("\n")'
        shows "$(awk -v last="$round" '/^round/ && $2 > last { exit } /stands/ { n++ } /eliminated/ { n-- }
            END { print n }' trace)" '$(".column.current .count").textContent'
        press ArrowRight
    done
    shows 1 '$$(".frame:not([hidden]) use[href=\"#leads\"]").length'
    click '$$(".column")[3]'
    shows "round 3 of 10" "$status"
}

steps_through_a_schedule
shows_the_buffers 6x8
shows_the_buffers mesh:4x5 --down 6
shows_the_buffers cylinder:3x4 --collective allreduce
shows_the_buffers 2x3x4 --collective reduce-scatter --minimize latency
keeps_names_as_text
steps_through_an_election
complaints >complained
[[ ! -s complained ]] || fail "the pages complained or made requests: $(<complained)"

# The check above does see errors and requests.
echo '<img src="missing.png"><script>missing()</script>' >faulty.html
open_page faulty.html
complaints >complained
prints exceptionThrown cat complained
prints requestWillBeSent cat complained
