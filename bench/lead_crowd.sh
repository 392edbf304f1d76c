#!/usr/bin/env bash
# Many real members on loopback elect a holder and replace it, with their messages counted.
# Fails above the paper's bound. Run scripts/build first. Usage: bench/lead_crowd.sh [MEMBERS]
here=$(cd "$(dirname "$0")" && pwd)
command -v pulse >/dev/null || PATH=$here/../build/release/bin:$here/../build/release/tests/bin:$PATH
# shellcheck source=tests/support/check.sh
source "$here/../tests/support/check.sh"
# shellcheck source=tests/lead/group.sh
source "$here/../tests/lead/group.sh"

members=${1:-200} lease=3s
export LC_ALL=C
bound=$(awk -v n="$members" 'BEGIN { printf "%d", 3 * n * log(n) / log(2) }')

have_counted() {
    local member
    for member in "${!pids[@]}"; do (($(grep -c ' sent: ' "log.$member") == $1)) || return 1; done
}

# row EVENT SINCE NUMBER: what the members have sent since the row before.
row() {
    local member logs=() claims acks hellos asks
    sleep 1
    kill -USR1 "${pids[@]}"
    eventually have_counted "$3"
    for member in "${!pids[@]}"; do logs+=("log.$member"); done
    read -r claims acks hellos asks < <(awk -v row="$3" '
        FNR == 1 { seen = 0 }
        $3 == "sent:" { sign = ++seen == row ? 1 : seen == row - 1 ? -1 : 0
                        for (i = 4; i < NF; i += 2) sent[$i] += sign * $(i + 1) }
        END { print sent["claim"], sent["ack"], sent["hello"] + sent["probe"], sent["ask"] }' "${logs[@]}")
    echo "| $1 | ${#pids[@]} | $(((started - $2) / 1000)) | $claims | $acks | $hellos" \
        "| $((claims + acks + hellos)) | $bound | $asks |"
    ((claims + acks + hellos <= bound)) || fail "more messages than the bound"
}

echo "| Event (lease 3 s) | Members | Milliseconds to the job | Claims | Answers | Handshakes" \
    "| Nomination in all | 3 n log2 n | Requests for the lease |"
echo "| --- | --- | --- | --- | --- | --- | --- | --- | --- |"

found_loopback_group "$members"
struck=${EPOCHREALTIME/./}
for ((member = 0; member < members; member++)); do start_pulse "$member"; done
eventually job_after 0
eventually status_shows "$members of $members members reachable"
row 'All start' "$struck" 1

sleep 3 # every member may vote by now
struck=${EPOCHREALTIME/./}
crash "$holder"
eventually job_after "$fence"
row 'The holder is killed' "$struck" 2

struck=${EPOCHREALTIME/./}
shut_down "$holder"
eventually job_after "$fence"
row 'The holder shuts down' "$struck" 3
assert_promise_kept
