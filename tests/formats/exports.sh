# shellcheck shell=bash source=tests/support/check.sh
# The exports as users ask for them. Usage: exports.sh [chakra]
source "$(dirname "$0")/../support/check.sh"

for pair in 'xml:<algo ' 'h:#pragma once' 'memh:PORTS=4 BUFFERS=1 ROUNDS=9'; do
    roundel plan 6x6 -o "plan.${pair%%:*}"
    prints "${pair#*:}" cat "plan.${pair%%:*}"
done
prints 'TABLES=1' roundel plan 6x6 --format memh
prints 'TABLES=16' roundel plan mesh:4x4 --format memh
prints 'the table of node 5' roundel plan mesh:4x4 --format memh --node 5

# Only microsoft/msccl sets aside scratch for the largest call, and only Azure's takes 0 for any.
prints 'maxBytes="134217728"' roundel plan 4x4 --format msccl --collective reduce-scatter
prints 'maxBytes="9223372036854775807"' roundel plan 4x4 --format msccl
prints 'maxBytes="0"' roundel plan 4x4 --format msccl-azure --collective reduce-scatter

refuses 2 "cannot be limited to one node" roundel plan 4x4 --format msccl --node 1
refuses 2 "size of a packet" roundel plan 4x4 --format c --packet-bytes 8
refuses 2 "node '5' is down" roundel plan 4x4 --down 5 --format c --node 5

# No planner takes this fabric, so these come before planning. The old file stays.
cp plan.xml old.xml
refuses 2 "1024 GPUs" roundel plan mesh:8000x8000 -o plan.xml
refuses 2 "rows, and the limit is 16777216; ask for one" roundel plan mesh:8000x8000 --format c
refuses 2 "16777216 words a memory" roundel plan mesh:8000x8000 --format memh
cmp plan.xml old.xml

[[ ${1:-} == chakra ]] || exit 0
refuses 2 "the limit is 134217728" roundel plan mesh:8000x8000 --format chakra -o trace
refuses 2 "needs -o PREFIX" roundel plan 4x4 --format chakra
roundel plan 3 --format chakra --packet-bytes 4096 -o trace
roundel plan 2 -o pair.et
prints "pair.0.et pair.1.et trace.0.et trace.1.et trace.2.et" echo pair* trace*
