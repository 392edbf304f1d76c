# shellcheck shell=bash disable=SC2034 # the variables are for those who source it
# Runs groups of real members, with pulse.c as their job, in the current folder. Sourced after
# support/check.sh. Members are numbered from 0; member N logs to log.N.

declare -a pids=() addresses=() launcher=()
lease=1s peers=

# A subshell does not inherit the trap that stops its members: it calls this again.
stop_members_on_exit() {
    local tidy=${1:-:}
    # shellcheck disable=SC2064 # $tidy is meant to expand now
    trap "stop_members; $tidy" EXIT
}
# shellcheck disable=SC2016
stop_members_on_exit 'rm -rf "$scratch"'

stop_members() {
    local member
    for member in "${!pids[@]}"; do crash "$member"; done
}

# found_group ADDRESS...: a new key, and no member running yet.
found_group() {
    addresses=("$@")
    peers=$(IFS=, && echo "$*")
    rm -rf key state starts beats log.*
    touch starts beats
    roundel keygen key
}

# found_loopback_group SIZE: on addresses that no test running beside this one has.
found_loopback_group() {
    local i list=() network=127.$((BASHPID / 256 % 255 + 1)).$((BASHPID % 256))
    for ((i = 0; i < $1; i++)); do list+=("$network.$((i % 250 + 1)):$((7400 + i / 250))"); done
    found_group "${list[@]}"
}

# start MEMBER ARGUMENT...: with the group's options before the arguments.
start() {
    local member=$1
    shift
    "${launcher[@]}" roundel lead --peers "$peers" --self "${addresses[member]}" --key key \
        --state state --lease "$lease" "$@" 2>>"log.$member" &
    pids[member]=$!
}

# start_pulse MEMBER [WORD...]: see pulse.c for the words.
start_pulse() {
    start "$1" --grace 1s -- pulse . "$@"
}

crash() {
    kill -KILL "${pids[$1]}" 2>/dev/null || true
    wait "${pids[$1]}" 2>/dev/null || true
    unset "pids[$1]"
}

# shut_down MEMBER [SIGNAL]: it must exit with 0.
shut_down() {
    kill "-${2:-TERM}" "${pids[$1]}"
    wait "${pids[$1]}" || fail "member $1 exited with $?: $(tail -n 20 "log.$1")"
    unset "pids[$1]"
}

# Sets $warden and $keeper to a member's helpers, or to nothing.
find_helpers() {
    warden='' keeper=''
    read -r warden _ <"/proc/${pids[$1]}/task/${pids[$1]}/children" || true
    [[ -z $warden ]] || read -r keeper _ 2>/dev/null <"/proc/$warden/task/$warden/children" || true
}

status() {
    roundel status --peers "$peers" --key key "$@"
}

status_shows() {
    local text=$1
    shift
    [[ $(status "$@" 2>&1) == *"$text"* ]]
}

# eventually COMMAND...: the limit only keeps a broken build from hanging the tests.
eventually() {
    local limit=$((SECONDS + 90))
    until "$@"; do
        ((SECONDS < limit)) || fail "never came true: $*"$'\n'"$(tail -n 12 log.* starts | head -n 99)"
        sleep 0.03
    done
}

logged() {
    grep -sqF -- "$2" "log.$1"
}

# Sets $fence, $started and $holder to those of the latest job, and says if the fence is above $1.
job_after() {
    fence=0
    read -r fence started holder _ < <(tail -n 1 starts) || true
    ((${fence:=0} > $1))
}

job_on() {
    job_after 0 && [[ $holder == "$1" ]]
}

is_dead() {
    flock --nonblock "lock.$1" true
}

# By the jobs' own evidence: prints how many ran, how many began before the last had ended, how
# often the fence failed to rise, and the shortest gap between two jobs in milliseconds.
audit() {
    awk 'FILENAME == "beats" { if ($2 > last[$1]) last[$1] = $2; next }
         { if ($4 != "alone" || $2 < end) overlaps++
           if ($1 <= fence) falls++
           if (jobs++ && (jobs == 2 || $2 - end < gap)) gap = $2 - end
           fence = $1; end = last[$1] > $2 ? last[$1] : $2 }
         END { printf "%d %d %d %.1f\n", jobs, overlaps, falls, gap / 1000 }' beats starts
}

assert_promise_kept() {
    local jobs overlaps falls
    read -r jobs overlaps falls _ < <(audit)
    ((jobs > 0 && overlaps == 0 && falls == 0)) ||
        fail "$jobs jobs, $overlaps overlaps, $falls fences that did not rise: $(tail starts)"
}

# together CASE...: runs each function, with its arguments, at once and in a folder of its own.
together() {
    local each running=() failed=0
    for each in "$@"; do
        (
            stop_members_on_exit
            cd "$(mktemp -d -p .)" || exit
            $each
        ) &
        running+=($!)
    done
    for each in "${!running[@]}"; do
        wait "${running[each]}" || { echo "FAILED: ${*:each+1:1}" >&2 && failed=1; }
    done
    return "$failed"
}
