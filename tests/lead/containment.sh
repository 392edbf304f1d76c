#!/usr/bin/env bash
# A job that ignores SIGTERM, and its descendants, die whatever befalls the member, the warden and
# the keeper. Usage: containment.sh [long]
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/support/check.sh
source "$here/../support/check.sh"
# shellcheck source=tests/lead/group.sh
source "$here/group.sh"
lease=250ms

# The user nobody may not be able to reach the build.
mkdir bin
cp "$(command -v roundel)" "$(command -v pulse)" bin
chmod -R a+rX .
PATH=$PWD/bin:$PATH
nobody=(setpriv --reuid 65534 --regid 65534 --clear-groups)

found_as() {
    found_loopback_group 1
    if [[ $1 == nobody ]]; then
        chown -R 65534 .
        launcher=("${nobody[@]}")
    fi
}

# dies USER HOW SIGNAL_TO_MEMBER,TO_WARDEN,TO_KEEPER
dies() {
    local signals
    IFS=, read -ra signals <<<"$3"
    found_as "$1"
    start 0 --contain "$2" -- pulse . 0 family stubborn
    eventually job_after 0
    find_helpers 0
    # On a busy machine the lease may have lapsed already, and a helper be gone.
    kill "-${signals[0]}" "${pids[0]}"
    kill "-${signals[1]}" "$warden" 2>/dev/null || true
    kill "-${signals[2]}" "$keeper" 2>/dev/null || true
    eventually is_dead "$fence"
} 2> >(grep -v ' Killed ' >&2)

# The job has our user and scheduling, and a /proc of its own numbers; it can stop and go on.
# shellcheck disable=SC2016 # the job expands them
feels_at_home() {
    found_as "$1"
    [[ $1 != self ]] || launcher=(nice)
    start 0 --contain "$2" -- sh -c 'sleep 99 & kill -STOP $! &&
        until grep -q "^State:.[Tt]" /proc/$!/status; do sleep 0.01; done &&
        kill -CONT $! && kill $! &&
        { wait $!; echo "$? $(id -u) $(cut -d " " -f 2,19,41 /proc/$$/stat)" >>seen; }'
    eventually test -s seen
    local ours
    ours=$("${launcher[@]}" sh -c 'echo "$(id -u) $(cut -d " " -f 2,19,41 /proc/$$/stat)"')
    [[ $(head -n 1 seen) == "143 $ours" ]] || fail "saw $(cat seen), not 143 $ours"
}

# With no namespace to be had it traces the job, and if told not to it refuses to run.
falls_back() {
    found_loopback_group 1
    launcher=(unshare --map-root-user sh -c
        'echo 0 >/proc/sys/user/max_pid_namespaces && exec "$@"' sh)
    "${launcher[@]}" true 2>/dev/null || return 0
    refuses 1 'cannot make sure that a job dies' "${launcher[@]}" \
        roundel lead --peers "$peers" --key key --state state --contain namespace -- true
    start_pulse 0 family stubborn
    eventually job_after 0
    logged 0 'under ptrace' || fail "$(cat log.0)"
    crash 0
    eventually is_dead "$fence"
}

# The member's own descriptors land on other numbers with each one that it inherits.
# shellcheck disable=SC2016 # the launcher expands them
starts_with_descriptors() {
    found_loopback_group 1
    launcher=(bash -c 'for n in {3..9}; do
        if ((n < 3 + $0)); then eval "exec $n</dev/null"; else eval "exec $n<&-"; fi
    done; exec "$@"' "$1")
    start 0 -- sh -c 'exit 7'
    eventually logged 0 'the job exited with status 7'
}

has_namespaces() {
    "$@" unshare --map-root-user --pid --fork --mount-proc true 2>/dev/null
}

ways=('self trace')
! has_namespaces || ways+=('self namespace')
if ((EUID == 0)) && "${nobody[@]}" test -x bin/pulse; then
    ways[0]='nobody trace'
    ! has_namespaces "${nobody[@]}" || ways+=('nobody namespace')
fi

faults=('KILL,0,0' 'STOP,0,0' '0,STOP,0' '0,0,KILL' 'KILL,KILL,KILL' 'STOP,STOP,STOP')
[[ ${1:-} != long ]] || faults=({KILL,STOP}','{0,KILL,STOP}','{0,KILL,STOP}
    '0,'{KILL,STOP}','{0,KILL,STOP} '0,0,KILL')

for way in "${ways[@]}"; do
    echo "$way"
    together "feels_at_home $way" "${faults[@]/#/dies $way }"
done
together falls_back 'starts_with_descriptors '{0..4}
