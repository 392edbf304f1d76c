#!/usr/bin/env bash
# Steps of the wall clock change nothing. libfaketime gives each member a wall clock of its own.
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/support/check.sh
source "$here/../support/check.sh"
# shellcheck source=tests/lead/group.sh
source "$here/group.sh"

library=$(faketime now printenv LD_PRELOAD) || skip "no faketime"

# step OFFSET MEMBER...: the dates in their logs show that it took.
step() {
    local member year
    year=$(date -u -d "$1 days" +%Y)
    for member in "${@:2}"; do
        echo "${1}d" >next && mv next "clock.$member"
        kill -USR1 "${pids[member]}"
        eventually grep -q "^$year-.* sent: " "log.$member"
    done
}

found_loopback_group 3
for member in 0 1 2; do
    echo +0 >"clock.$member"
    launcher=(env LD_PRELOAD="$library" FAKETIME_TIMESTAMP_FILE="$PWD/clock.$member"
        FAKETIME_NO_CACHE=1 FAKETIME_DONT_FAKE_MONOTONIC=1)
    start "$member" -- env -u LD_PRELOAD pulse . "$member" stubborn
done
eventually job_after 0
eventually status_shows '3 of 3 members reachable'
first=$holder others=($(((holder + 1) % 3)) $(((holder + 2) % 3)))

# By the wall clock, the voters' grants would end while the holder's lease still ran.
step -1000 "$first"
kill -STOP "${pids[first]}"
step +1000 "${others[@]}"
eventually job_after "$fence"

# And here they would last for years.
kill -CONT "${pids[first]}"
eventually status_shows '3 of 3 members reachable'
step -2000 0 1 2
job_after 0
crash "$holder"
eventually job_after "$fence"
assert_promise_kept
