# shellcheck shell=bash source=tests/support/check.sh
# Compiles the example firmware with exported headers, and runs it on every node.
# Usage: firmware.sh LIBROUNDEL COMPILER [FLAG...]
source "$(dirname "$0")/../support/check.sh"
library=$1
compile=("${@:2}" -Wall -Wextra -Wpedantic -Wconversion -Werror -I.)

# runs PACKETS FABRIC DOWN [OPTION...]
runs() {
    roundel plan "$2" --down "$3" "${@:4}" -o table.h
    "${compile[@]}" -I"$root/include" "$root"/examples/firmware/*.c "$library" -pthread -o board
    prints "$1 packets right" ./board "$2" "$3"
}

# Names that would end a string, a comment or a line, make a trigraph, or are not UTF-8.
# shellcheck disable=SC1003 # one ends in a backslash
names=('");exit(1);//' '*/ %s ??/' 'back\' $'caf\xc3\xa9 1' $'\xff7')
{
    echo a,b
    for pair in 0,1 1,2 1,2 2,3 3,4 1,4; do
        a=${names[${pair%,*}]} b=${names[${pair#*,}]}
        echo "\"${a//\"/\"\"}\",\"${b//\"/\"\"}\""
    done
} >graph.csv

runs 1296 6x6 ''
runs 576 4x3x2 '' --collective allreduce
runs 10 5x2 '' --collective reduce-scatter --minimize latency
runs 225 mesh:3x5 ''
runs 256 cylinder:4x4 '' --minimize latency
runs 361 4x5 7,0-1 --collective allreduce --minimize latency
runs 1 1 ''
runs 25 graph:graph.csv ''

# The header stands alone in C99, and gives the names back as they were.
cat >names.c <<'END'
#include "table.h"
#include <stdio.h>
int main(void)
{
    for (uint32_t node = 0; roundel_node_name(node); node++)
        puts(roundel_node_name(node));
}
END
"${compile[@]}" -std=c99 names.c -o names
diff <(./names | LC_ALL=C sort) <(printf '%s\n' "${names[@]}" | LC_ALL=C sort)

# One node's header has what the whole header has for that node, and nothing for the others.
cat >rows.c <<'END'
#include "table.h"
#include <stdio.h>
int main(void)
{
    for (const roundel_row *row = roundel_rows(137); row->action != ROUNDEL_END; row++)
        printf("%d %u %d %d %d\n", row->round, roundel_row_packet(137, row), row->port, row->place,
               row->action);
    return (roundel_rows(136) == NULL) != ALONE;
}
END
for fabric in 18x18 mesh:11x13; do
    roundel plan "$fabric" -o table.h
    "${compile[@]}" -DALONE=0 rows.c -o rows
    ./rows >whole
    roundel plan "$fabric" --node 137 -o table.h
    "${compile[@]}" -DALONE=1 rows.c -o rows
    ./rows >alone
    [[ -s whole ]] || fail "no rows for $fabric"
    diff whole alone
done
