#!/usr/bin/env bash
# Builds fuzz_wire.c with libFuzzer, ASan and UBSan, and runs it. Usage: fuzz.sh RUNS
# shellcheck source=tests/support/check.sh
source "$(dirname "$0")/../support/check.sh"

read -ra sodium < <(pkg-config --cflags --libs libsodium)
clang -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -o fuzz_wire \
    -D_GNU_SOURCE -DROUNDEL_VERSION='""' -I "$root/include" -I "$root/src" \
    "$root"/tests/lease/fuzz_wire.c "$root"/src/lease/*.c "$root"/src/base/error.c \
    "$root"/src/election/{machine,bounds}.c "${sodium[@]}"

# record TYPE SERIAL ECHO PAUSE: from member 1, about fence 1, after PAUSE * 16 ns.
record() {
    printf '%b' "$(printf '524e4401%02x00000100000000000100030000000000000000%016x' "$1" 4000 |
        cat - <(printf '%016x' 2 1 "$2" 0 "$3" 1 0 0 && printf %02x "$4") | sed 's/../\\x&/g')"
}

# The seed lets member 0 stand, hear an acknowledgement, win a vote and renew.
mkdir corpus
{
    record 0 1 0 170 && record 3 2 2721 1 && record 1 3 2721 80
    record 6 4 4017 1 && record 6 5 4433 25 && record 7 6 4433 1
} >corpus/seed

./fuzz_wire -seed=1 -runs="$1" -max_len=1200 -print_final_stats=1 corpus 2>log || fail "$(tail -n 60 log)"
grep -E 'INITED|DONE' log
