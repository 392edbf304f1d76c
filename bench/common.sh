# shellcheck shell=bash source=tests/support/check.sh
# Sourced by the benchmarks. It moves to a scratch folder, with the release build on PATH.
source "$(dirname "${BASH_SOURCE[0]}")/../tests/support/check.sh"
PATH=$root/build/release/bin:$root/build/release/tests/bin:$PATH
export LC_ALL=C

# header COLUMN...: starts a Markdown table whose first column is text.
header() {
    printf '| %s ' "$@"
    printf '|\n| --- '
    printf '| ---: %.0s' "${@:2}"
    echo '|'
}

# cells FORMAT EXPRESSION...: a row of a table, computed by awk.
cells() {
    local IFS=,
    awk "BEGIN { printf \"| $1 |\\n\", ${*:2} }"
}

# milliseconds COMMAND...: the median time of a whole process, over a second or three runs.
milliseconds() {
    hyperfine -N --min-runs 3 --max-runs 200 --export-csv timing.csv -n timed "${*@Q}" >/dev/null 2>&1 ||
        fail "$* failed"
    awk -F, 'END { print 1000 * $4 }' timing.csv
}

# peak_bytes COMMAND...
peak_bytes() {
    command time -o peak -f %M "$@" >/dev/null
    echo $(($(<peak) * 1024))
}
