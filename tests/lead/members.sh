#!/usr/bin/env bash
# Small groups of real members on loopback. A busy machine may move the lease at any time, so each
# case waits for what must come true in the end.
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/support/check.sh
source "$here/../support/check.sh"
# shellcheck source=tests/lead/group.sh
source "$here/group.sh"

hands_over_on_each_signal() {
    launcher=(env --default-signal=HUP) # in case the tests run under nohup
    found_loopback_group 3
    for member in 0 1 2; do start_pulse "$member" family; done
    eventually job_after 0
    for signal in TERM INT HUP; do
        local leaver=$holder
        eventually status_shows '3 of 3 members reachable'
        shut_down "$leaver" "$signal"
        logged "$leaver" "got SIG$signal" || fail "$(cat "log.$leaver")"
        start_pulse "$leaver" family
        eventually job_after "$fence"
    done
    assert_promise_kept
}

status_agrees_with_the_job() {
    job_after 0 && status_shows "holder ${addresses[holder]}, fence $fence;"
}

witness_serves_two_hosts() {
    found_loopback_group 3
    start 0 --witness -- pulse . 0
    start_pulse 1
    start_pulse 2
    eventually status_agrees_with_the_job
    local first=$holder second=$((3 - holder))
    crash "$first"
    eventually job_on "$second"
    eventually status_shows "\"holder\": \"${addresses[second]}\"" --format json
    status_shows "${addresses[first]}  unreachable" || fail "$(status)"
    eventually logged 0 "${addresses[second]} holds the lease"
    ! grep -q ' 0 ' starts || fail "the witness ran the job"
}

fence_rises_across_restarts() {
    lease=250ms
    found_loopback_group 2
    job_after 0 || true
    for _ in 1 2 3; do
        start_pulse 0
        start_pulse 1
        eventually job_after "$fence"
        crash 0 && crash 1
        job_after 0
        eventually is_dead "$fence"
    done
    sort --check --unique --numeric-sort starts || fail "$(cat starts)"
}

# shellcheck disable=SC2016 # nothing may expand them
runs_the_command_again_as_typed() {
    lease=250ms
    found_loopback_group 1
    start 0 -- sh -c 'printf "%s|%s|%s|\n" "$@" >>seen; [ "$(wc -l <seen)" = 1 ] || exit 3' \
        sh '$HOME *' '' --lease
    eventually logged 0 'the job exited with status 3'
    [[ $(head -n 1 seen) == '$HOME *||--lease|' ]] || fail "saw $(cat seen)"
}

kills_after_the_grace() {
    found_loopback_group 1
    start 0 --grace 100ms -- pulse . 0 family stubborn
    eventually job_after 0
    shut_down 0
    is_dead "$fence" || fail "the job outlived its member"
}

# The lease must last while a descendant, whose parent has already gone, takes its time.
waits_for_a_slow_descendant() {
    lease=2s
    found_loopback_group 1
    start 0 -- sh -c 'setsid sh -c "trap \"sleep 0.2; touch tidied; exit\" TERM
        touch ready; while :; do sleep 0.05; done" & wait'
    eventually test -e ready
    shut_down 0
    [[ -e tidied ]] || logged 0 'lost the lease' || fail "no time to tidy up: $(cat log.0)"
}

# Each signal comes as soon as the log says that the spawn has begun.
survives_a_signal_during_spawn() {
    lease=100ms
    found_loopback_group 1
    for _ in {1..8}; do
        rm -f log.0 && mkfifo log.0
        start_pulse 0 family
        while read -r line; do
            [[ $line != *'starting the job'* ]] || kill -TERM "${pids[0]}"
        done <log.0
        wait "${pids[0]}" || fail "exited with $?"
        unset 'pids[0]'
        eventually flock --nonblock lock true
    done
}

refuses_strangers() {
    lease=250ms
    found_loopback_group 5
    start_pulse 0
    lease=300ms start_pulse 1
    peers=${peers%,*},${addresses[4]%:*}:7401 start_pulse 2
    roundel keygen other
    roundel lead --peers "$peers" --self "${addresses[3]}" --key other --state state \
        --lease "$lease" -- pulse . 3 2>log.3 &
    pids[3]=$!
    eventually logged 0 "refusing ${addresses[1]}: it has another lease (0.3s there, 0.25s here)"
    eventually logged 0 "refusing ${addresses[2]}: it has another list of peers"
    eventually logged 0 "refusing ${addresses[3]}: it has another key"
    eventually logged 0 'waiting for a majority'
    eventually status_shows other-peers
    [[ ! -s starts ]] || fail "a job ran with no majority"
    refuses 1 'answers' status
}

ignores_noise() {
    found_loopback_group 1
    start_pulse 0
    eventually logged 0 'this is'
    local size socket=/dev/udp/${addresses[0]/://}
    for size in 1 3 60 123 124 125 1400; do
        head -c "$size" /dev/urandom >"$socket"
        { printf 'RND\1' && head -c "$size" /dev/urandom; } | dd bs=2k iflag=fullblock \
            status=none >"$socket"
    done
    eventually logged 0 "cut off or not roundel's"
    eventually logged 0 'its datagram was changed'
    eventually job_after 0
    refuses 1 'address already in use' \
        roundel lead --peers "$peers" --key key --state elsewhere -- true
    refuses 1 'another member runs as' roundel lead --peers "$peers" --self "$peers" \
        --listen "${peers%:*}:7401" --key key --state state -- true
    shut_down 0
}

# A limit of 0 on file size fails each write as a full disk does. The log goes through a pipe.
carries_on_with_a_full_disk() {
    lease=250ms
    found_loopback_group 3
    start_pulse 0
    launcher=(bash -c 'exec 2> >(cat >&2) && ulimit -S -f 0 && exec "$@"' bash)
    start 1 --witness
    eventually logged 1 'cannot write'
    eventually logged 0 'too few members can grant'
    [[ ! -s starts ]] || fail "granted with nothing on disk"
    prlimit --pid "${pids[1]}" --fsize=unlimited:
    eventually job_after 0
}

speaks_both_versions_of_ip() {
    grep -qs '^0*1 ' /proc/net/if_inet6 || return 0
    lease=250ms
    local port=$((10000 + BASHPID % 6000 * 3))
    found_group "[::1]:$port" "127.0.0.1:$((port + 1))" "localhost:$((port + 2))"
    for member in 0 1 2; do start_pulse "$member"; done
    for member in 0 1 2; do eventually grep -sqE 'won the lease|holds the lease' "log.$member"; done
    peers="LOCALHOST:$((port + 2)), [0:0::1]:$port,127.0.0.1:$((port + 1))"
    eventually status_shows '3 of 3 members reachable'
}

# Member 0 has an /etc/hosts of its own, in which its peer moves, and which then stops answering.
follows_a_name() {
    lease=250ms
    found_loopback_group 3
    local network=${addresses[0]%.*}
    echo 'hosts: files' >nsswitch.conf
    echo "$network.3 peer.test" >hosts
    launcher=(unshare --map-root-user --mount sh -c 'mount --bind nsswitch.conf /etc/nsswitch.conf &&
        mount --bind hosts /etc/hosts && exec "$@"' sh)
    "${launcher[@]}" true 2>/dev/null || return 0
    found_group "$network.1:7400" peer.test:7400
    start_pulse 0
    start 1 --witness --listen "$network.2:7400"
    eventually logged 0 'waiting for a majority'
    echo "$network.2 peer.test" >hosts
    eventually logged 0 "peer.test:7400 is now at $network.2:7400"
    eventually job_after 0

    mkfifo silence
    nsenter --user --mount --preserve-credentials --target "${pids[0]}" \
        mount --no-mtab --bind "$PWD/silence" /etc/hosts
    sleep 2.5 # until a look-up hangs in opening the pipe
    crash 1
    job_after 0 && eventually is_dead "$fence"
    start 1 --witness --listen "$network.2:7400"
    eventually job_after "$fence"
}

together follows_a_name hands_over_on_each_signal witness_serves_two_hosts fence_rises_across_restarts \
    runs_the_command_again_as_typed kills_after_the_grace waits_for_a_slow_descendant \
    refuses_strangers ignores_noise carries_on_with_a_full_disk speaks_both_versions_of_ip \
    survives_a_signal_during_spawn
