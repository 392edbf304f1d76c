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

# Below the limits, too little memory is an error too, and no crash.
refuses 1 "out of memory" capped plan 8192x8192
