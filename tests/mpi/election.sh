# shellcheck shell=bash source=tests/support/check.sh
source "$(dirname "$0")/../support/check.sh"

# The example ends with an error unless every rank names the highest id.
mpi-launch 6 elect_and_gossip >output
prints "Rank 2 of 6, with id 3668339987, is elected after 6 rounds." cat output
prints "It names torus:2x3" cat output
[[ $(<output) =~ took\ ([0-9]+)\ messages,\ of\ 38\ at\ worst ]] || fail "no count in: $(<output)"
((BASH_REMATCH[1] >= 17 && BASH_REMATCH[1] <= 38)) || fail "${BASH_REMATCH[1]} messages"

prints "took 2 messages" mpi-launch 1 elect_and_gossip
