# shellcheck shell=bash source=tests/support/check.sh
# Every stated limit refuses, by name, within 5 CPU seconds and 256 MiB.
source "$(dirname "$0")/../support/check.sh"

capped() {
    (ulimit -t 5 -v 262144 && roundel "$@")
}

# over LIMIT ARGUMENT...
over() {
    refuses 2 "$1" capped "${@:2}"
}

graph() {
    awk "BEGIN { print \"a,b\"; for (i = 1; i <= $1; i++) print $2 }" >graph.csv
}

over "limit of 12 axes" plan 2x2x2x2x2x2x2x2x2x2x2x2x2
over "limit of 67108864 nodes" plan 8193x8192
over "limit of 11585 nodes" plan 108x108 --down 0
for goal in buffers latency; do
    for fabric in mesh:108x108 mesh:109x109 mesh:8000x8000 mesh:30x30x30 cylinder:513x512 cylinder:30x30x200; do
        over "limit is 134217728" plan "$fabric" --minimize "$goal"
    done
    over "limit is 134217728" plan mesh:100x100 --minimize "$goal" --collective allreduce
done
over "limit is 134217728" plan 400x400x400 --minimize latency
over "134217728 rows" plan 8192x8192 --format csv

graph 11585 'i "," i + 1'
over "limit of 11585 nodes" plan graph:graph.csv
graph 524289 'i % 1000 "," 1000 + i % 999'
over "limit of 524288 links" plan graph:graph.csv
graph 1025 '"hub," i'
over "limit of 1024 links" plan graph:graph.csv
graph 1 "\"x,$(printf %0128d 1)\""
over "limit of 127 bytes" plan graph:graph.csv

truncate -s 4097M huge.csv
over "limit of 4 GiB" verify huge.csv
printf 'round,src,dst,packet\n268435457,0,1,0\n' >late.csv
over "at most 268435456" verify late.csv --fabric 2x2
printf 'round,src,dst,packet\n268435456,0,1,0\n1,1,0,1\n' >late.csv
over "the limit on torus:2x2 is 67108864" verify late.csv --fabric 2x2
printf 'round,src,dst,packet\n1,0,1,0\n' >short.csv
over "limit is 134217728" verify short.csv --fabric 8192x8192

# Pictures.
over "limit of 16384 for a picture" draw 8192x8192 -o picture.svg
over "limit of 65536 for a picture" draw 5x5x5x5x5x5 -o picture.svg
graph 2048 'i "," i + 1'
over "limit of 2048 for a picture of a graph" draw graph:graph.csv -o picture.svg
over "limit of 2048 for a page" draw mesh:100x100 -o picture.html
over "limit of 8388608 for a page" draw 32x64 --collective allreduce --minimize latency -o picture.html
printf 'round,src,dst,packet\n1,0,1,0\n8193,1,0,1\n' >late.csv
over "limit of 8192 for a page" draw late.csv --fabric 2 -o picture.html
over "limit of 4096 for a picture" elect --nodes 4097 -o picture.svg
over "limit of 250000 for a picture" elect --nodes 4096 --growth n -o picture.svg
{ echo id,round && seq 65 | sed 's/.*/&,&00/'; } >wake.csv
over "limit of 128 for a picture" elect --wake wake.csv --drop 1 -o picture.html
! compgen -G 'picture*' || fail "a refusal left a file"

# Elections.
over "at most 100000000" elect --nodes 100000001
over "limit of 100000000000" elect --nodes 1e6 --growth n
printf 'id,round\n1,1000000000000000001\n' >wake.csv
over "at most 1000000000000000000" elect --wake wake.csv

# Exports.
over "1024 GPUs" plan 8192x8192 --format msccl
over "4095 XML elements" plan mesh:32x32 --collective allreduce --format msccl
graph 32 '"hub," i'
over "31 peers" plan graph:graph.csv --format msccl
over "limit is 16777216" plan 8192x8192 --format c
over "16777216 words" plan mesh:100x100 --format memh
over "16777216 words" plan 8192x8192 --collective allreduce --format memh
graph 2100 '(i <= 1024 ? 0 : 1 + i % 1024) "," i' # a hub of 1,024 ports, where the packets queue
over "limit of 4 GiB" plan graph:graph.csv --format memh
over "65536 bits a word" plan graph:graph.csv --format memh --node 0
if [[ $(roundel plan --help) == *ASTRA-sim* ]]; then
    over "limit is 134217728" plan 8192x8192 --format chakra -o trace
    over "limit is 1 TiB" plan 4x4 --format chakra --packet-bytes 2e12 -o trace
fi

if [[ $(roundel --help) == *keygen* ]]; then
    roundel keygen key
    seq -f 127.0.0.1:%g 60000 >peers.txt
    member=(lead --key key --state state --witness)
    over "at most 1000 members" "${member[@]}" --peers-file peers.txt
    over "at most 10000" "${member[@]}" --peers 127.0.0.1:7400 --priority 10001
    over "from 100ms to 1h" "${member[@]}" --peers 127.0.0.1:7400 --lease 61m
fi

# Below the limits, too little memory is an error too, and no crash.
refuses 1 "out of memory" capped plan 8192x8192
