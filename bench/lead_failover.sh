#!/usr/bin/env bash
# How soon the next job starts under `roundel lead` and under `etcdctl lock`, each with three members
# on loopback. Run scripts/build first. Usage: bench/lead_failover.sh [TRIALS]
# shellcheck source=bench/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/lead/group.sh
source "$root/tests/lead/group.sh"

trials=${1:-15}
export ETCDCTL_API=3

# trial SYSTEM FAULT: adds the milliseconds until the next job to the file FAULT. After a failure
# they count from that; in a clean hand-over, from the old job's exit.
trial() {
    sleep "0.$((RANDOM % 300 + 300))" # any moment between two renewals
    job_after 0
    local victim=$holder old=$fence struck
    job=$(pgrep -P "${pids[victim]}")
    struck=${EPOCHREALTIME/./}
    case $2 in
    killed) crash "$victim" ;;
    stopped) kill -STOP "${pids[victim]}" ;;
    clean) "${1}_hand_over" "$victim" ;;
    esac
    sleep 0.1
    eventually job_after "$old"
    [[ $2 != clean ]] || struck=$(awk -v old="$old" '$1 == old { t = $2 } END { print t }' beats)
    echo "$((started - struck))" >>"$2"
    is_dead "$old" || { echo >>survivors && kill "$job"; }
    [[ ! -v pids[victim] ]] || crash "$victim"
    "${1}_join" "$victim"
}

roundel_hand_over() {
    kill -TERM "${pids[$1]}"
}

roundel_join() {
    start_pulse "$1"
    sleep "$(awk -v lease="$lease" 'BEGIN { print lease ~ /ms/ ? lease / 1000 : lease + 0 }')"
}

etcd_hand_over() {
    kill -TERM "$job"
}

etcd_join() {
    etcdctl --endpoints "$endpoints" lock --ttl 1 job pulse . "$1" >/dev/null 2>>"log.$1" &
    pids[$1]=$!
}

spread() {
    sort -n "$1" | awk '{ t[NR] = $1 / 1000 }
        END { printf "%.1f (%.1f to %.1f)", t[int((NR + 1) / 2)], t[1], t[NR] }'
}

# mebibytes FIELD PID...
mebibytes() {
    local field=$1 pid
    for pid in "${@:2}"; do cat "/proc/$pid/smaps_rollup"; done |
        awk -v field="$field:" '$1 == field { sum += $2 } END { printf "%.1f", sum / 1024 }'
}

# row NAME SYSTEM TRIALS
row() {
    rm -f killed stopped clean && : >survivors
    for member in 0 1 2; do "${2}_join" "$member"; done
    eventually job_after 0
    for fault in killed stopped clean; do
        for ((i = 0; i < $3; i++)); do trial "$2" "$fault"; done
    done 2> >(grep -v ' Killed ' >&2)
    local processes=("${pids[3]:-}")
    [[ $2 == etcd ]] || { find_helpers "$holder" && processes=("${pids[holder]}" "$warden" "$keeper"); }
    echo "| $1 | $(spread killed) | $(spread stopped) | $(spread clean)" \
        "| $(wc -l <survivors) of $((2 * $3))" \
        "| $(mebibytes Rss "${processes[0]}") | $(mebibytes Pss "${processes[@]}") |"
    stop_members
}

# With the shortest timeouts that keep its cluster steady, and the shortest lock that it allows.
start_etcd() {
    local i host cluster=()
    for i in 0 1 2; do cluster+=("m$i=http://${addresses[i]}"); done
    endpoints=${peers//:7400/:7401}
    for i in 0 1 2; do
        host=http://${addresses[i]%:*}
        etcd --name "m$i" --data-dir "etcd.$i" --heartbeat-interval 10 --election-timeout 100 \
            --initial-cluster "$(IFS=, && echo "${cluster[*]}")" \
            --listen-peer-urls "$host:7400" --initial-advertise-peer-urls "$host:7400" \
            --listen-client-urls "$host:7401" --advertise-client-urls "$host:7401" 2>"log.etcd$i" &
        pids[3 + i]=$!
    done
    eventually etcdctl --endpoints "$endpoints" endpoint health 2>/dev/null >&2
}

median() {
    spread killed | cut -d ' ' -f 1
}

echo "Milliseconds until the next job starts: the median (and the range)."
echo
echo "| System | After kill -9 | After SIGSTOP | Clean hand-over | Old job still running" \
    "| Member, MiB resident | With its helpers, MiB proportional |"
echo "| --- | --- | --- | --- | --- | --- | --- |"

lease=250ms && found_loopback_group 3
row 'roundel lead, lease 250 ms' roundel "$trials"
ours=$(median)
lease=3s && found_loopback_group 3
row 'roundel lead, lease 3 s' roundel "$(((trials + 14) / 15))"
found_loopback_group 3 && start_etcd
row "etcdctl lock, TTL 1 s" etcd "$(((trials * 3 + 4) / 5))"
echo
awk -v ours="$ours" -v theirs="$(median)" -v version="$(etcd --version | awk 'NR == 1 { print $3 }')" \
    'BEGIN { printf "After kill -9, a 250 ms lease is %.1f times as fast as etcd %s.\n", theirs / ours, version }'
