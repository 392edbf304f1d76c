#!/usr/bin/env bash
# Five real members, each in a network namespace, under one fault after another. Their jobs ignore
# SIGTERM and scatter descendants. Usage: soak.sh [FAULTS [LEASE_MS [SEED]]]
here=$(cd "$(dirname "$0")" && pwd)
if [[ -z ${ROUNDEL_SOAK_INSIDE:-} ]]; then
    enter=(unshare --net)
    ((EUID == 0)) || enter+=(--map-root-user)
    "${enter[@]}" nft flush ruleset || { echo "SKIP: needs network namespaces and nft" && exit 77; }
    ROUNDEL_SOAK_INSIDE=1 exec "${enter[@]}" bash "$0" "$@"
fi
# shellcheck source=tests/support/check.sh
source "$here/../support/check.sh"
# shellcheck source=tests/lead/group.sh
source "$here/group.sh"

faults=${1:-200} lease=${2:-250}ms RANDOM=${3:-1}
hosts=()
declare -A dealt=()
# shellcheck disable=SC2016
stop_members_on_exit 'kill "${hosts[@]}"; rm -rf "$scratch"'

on() {
    nsenter --net --target "${hosts[$1]}" "${@:2}"
}

has_own_network() {
    [[ $(readlink "/proc/$1/ns/net") != "$(readlink /proc/self/ns/net)" ]]
}

add_host() {
    unshare --net sleep 7200 &
    hosts[$1]=$!
    eventually has_own_network $!
    ip link add "port$1" type veth peer name eth0 netns $!
    ip link set "port$1" master switch up
    on "$1" ip address add "10.77.0.1$1/24" dev eth0
    on "$1" ip link set eth0 up
}

# Members find themselves in the list by their addresses. The odd ones trace their jobs.
revive() {
    local ways=(auto trace)
    nsenter --net --target "${hosts[$1]}" roundel lead --peers "$peers" --key key --state state \
        --lease "$lease" --grace 50ms --contain "${ways[$1 % 2]}" \
        -- pulse . "$1" family stubborn 2>>"log.$1" &
    pids[$1]=$!
}

# drop RULE...: at the switch, where no host gets an error for it.
drop() {
    nft add rule bridge faults forward ether type ip "$@" drop
}

stop() {
    kill -STOP "$@" || true
}

# Each of these must move the lease.
kill_member() { crash "$holder"; }
kill_warden() { kill -KILL "$warden" || true; }
kill_keeper() { kill -KILL "$keeper" || true; }
kill_all_three() {
    kill -KILL "${pids[holder]}" "$warden" "$keeper" || true
    crash "$holder"
}
kill_two_members() { crash "$holder" && crash "$other"; }
kill_and_restart_member() { crash "$holder" && revive "$holder"; }
kill_and_restart_group() { stop_members && heal; }
shut_down_member() { shut_down "$holder"; }
stop_member() { stop "${pids[holder]}"; }
stop_warden() { stop "$warden"; }
stop_all_three() { stop "${pids[holder]}" "$warden" "$keeper"; }
cut_off_holder() { holder_cannot_send && holder_cannot_receive; }
holder_cannot_send() { drop iifname "port$holder"; }
holder_cannot_receive() { drop oifname "port$holder"; }
split_two_from_three() {
    local side="{ port$holder, port$other }"
    drop iifname "$side" oifname != "$side"
    drop iifname != "$side" oifname "$side"
}
holder_reaches_only_one() { drop iifname "port$holder" oifname != "port$other"; }
kill_under_heavy_loss() { drop numgen random mod 100 '<' 30 && crash "$holder"; }
kill_beside_a_deaf_host() { drop oifname "port$other" && crash "$holder"; }

kinds=(kill_member kill_warden kill_keeper kill_all_three kill_two_members kill_and_restart_member
    kill_and_restart_group shut_down_member stop_member stop_warden stop_all_three cut_off_holder
    holder_cannot_send holder_cannot_receive split_two_from_three holder_reaches_only_one
    kill_under_heavy_loss kill_beside_a_deaf_host)

# Stopped helpers need no SIGCONT: they have died with their job.
heal() {
    local member
    nft flush chain bridge faults forward
    for member in "${!hosts[@]}"; do
        [[ -v pids[member] ]] || revive "$member"
        kill -CONT "${pids[member]}"
    done
}

is_running() {
    job_after 0 && find_helpers "$holder" && [[ -n $keeper ]] && ! is_dead "$fence"
}

ip link add switch up type bridge
nft 'add table bridge faults; add chain bridge faults forward { type filter hook forward priority 0; }'
for member in {0..4}; do add_host "$member"; done
found_group 10.77.0.1{0..4}:7400
heal

for ((fault = 0; fault < faults; fault++)); do
    sleep "0.$((RANDOM % 5))$((RANDOM % 10))"
    eventually is_running
    other=$(((holder + 1 + RANDOM % 4) % 5)) kind=${kinds[fault % ${#kinds[@]}]}
    dealt[$kind]=$((${dealt[$kind]:-0} + 1))
    "$kind" 2>/dev/null
    eventually job_after "$fence"
    heal
done 2> >(grep -v ' Killed ' >&2)

read -r jobs overlaps falls gap < <(audit)
echo "$faults faults of ${#dealt[@]} kinds, lease $lease: $jobs jobs, $overlaps overlaps," \
    "$falls fences that did not rise; the shortest gap between two jobs was $gap ms"
assert_promise_kept
