# shellcheck shell=bash
# Sourced by every shell test. It moves to a scratch folder; $root is the source tree.
set -euo pipefail

# shellcheck disable=SC2034 # the tests use it
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAIL: $*" >&2
    exit 1
}

skip() {
    echo "SKIP: $*" >&2
    exit 77
}

# prints TEXT COMMAND...: the command succeeds, with TEXT in its standard output.
prints() {
    local text=$1 output
    shift
    output=$("$@") || fail "$* exited with $?"
    [[ $output == *"$text"* ]] || fail "$* did not print '$text' but: $output"
}

# refuses STATUS TEXT COMMAND...: the command exits with STATUS, with TEXT in its standard error.
refuses() {
    local expected=$1 text=$2 status=0 message
    shift 2
    message=$("$@" 2>&1 >/dev/null) || status=$?
    ((status == expected)) || fail "$* exited with $status, not $expected: $message"
    [[ $message == *"$text"* ]] || fail "$* did not say '$text' but: $message"
}
