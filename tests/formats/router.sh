# shellcheck shell=bash source=tests/support/check.sh
# Runs tori of the example router in Icarus Verilog, to the last packet.
source "$(dirname "$0")/../support/check.sh"

command -v iverilog >/dev/null || skip "iverilog is missing"
simulate=$root/examples/router/simulate

# runs SHAPE COLLECTIVE: all packets arrive, in the plan's rounds and with the plan's buffers.
runs() {
    local nodes=$((${1//x/*})) rounds buffers packets
    read -r rounds buffers < <(roundel plan "$1" --collective "$2" --format json |
        jq -r '"\(.rounds) \(.buffers)"')
    [[ $2 == allgather ]] || buffers=0
    [[ $2 == reduce-scatter ]] && packets=$nodes || packets=$((nodes * nodes))
    prints "$packets packets right after $rounds rounds, with BUFFERS=$buffers" "$simulate" "$@"
}

for shape in 7 5x2 6x6 7x5 10x6 4x3x2; do
    runs "$shape" allgather
done
runs 5x4 reduce-scatter
runs 4x4 allreduce

# The bench can fail: 6x6 needs its one buffer, and its last round.
for fault in BUFFERS=0 ROUNDS=8; do
    ! "$simulate" 6x6 allgather "$fault" >log 2>&1 || fail "the torus passed with $fault"
    prints "has xxxxxxxx for packet" cat log
done
