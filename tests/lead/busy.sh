#!/usr/bin/env bash
# With every core kept busy, a 250 ms lease stays where it is. Usage: busy.sh [SECONDS]
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/support/check.sh
source "$here/../support/check.sh"
# shellcheck source=tests/lead/group.sh
source "$here/group.sh"

seconds=${1:-600} lease=250ms
found_loopback_group 3
for member in 0 1 2; do start_pulse "$member"; done
eventually job_after 0

hogs=()
for _ in $(seq "$(nproc)"); do
    timeout "$seconds" sh -c 'while :; do :; done' &
    hogs+=($!)
done
wait "${hogs[@]}" || true

read -r jobs _ < <(audit)
echo "$seconds s with $(nproc) cores busy, load $(cut -d ' ' -f 2 /proc/loadavg), lease $lease:" \
    "$((jobs - 1)) false failovers; the job waited at most" \
    "$(awk 'NR > 1 && $2 - t > most { most = $2 - t } { t = $2 } END { print most / 1000 }' beats) ms for a core"
((jobs == 1)) || fail "$(tail -n 20 log.*)"
! is_dead "$fence" || fail "the job is gone: $(cat log.*)"
