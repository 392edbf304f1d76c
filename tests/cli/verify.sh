# shellcheck shell=bash source=tests/support/check.sh
source "$(dirname "$0")/../support/check.sh"

roundel plan 6x6 -o plan.json
prints "rounds   9, optimal" roundel verify plan.json
prints "buffers  1" roundel verify plan.json --fabric 6X6
refuses 1 "it is for torus:6x6" roundel verify plan.json --fabric 4x9
refuses 2 "missing.json: No such file" roundel verify missing.json
refuses 2 "Is a directory" roundel verify .
refuses 2 "the file is empty" roundel verify /dev/null
refuses 2 "not a text file" roundel verify /dev/zero

edited() {
    sed "$1" plan.json | roundel verify -
}
prints verified edited 's/\([0-9]\),$/\1.0,/; s/allgather/AllGather/'
refuses 1 '"rounds" claims 8, but it is 9' edited 's/"rounds": 9/"rounds": 8/'
refuses 1 '"buffers" claims 0, but it is 1' edited 's/"buffers": 1/"buffers": 0/'
refuses 1 '"bound" claims 10' edited 's/"bound": 9/"bound": 10/'
refuses 1 "packet 0" edited 's/6x6/6x7/'
refuses 1 "round " edited 's/"word": "\(.*\)"/"word": "(\1)^2"/'
refuses 1 "claims allgather and latency" edited 's/: "buffers"/: "latency"/'
refuses 2 "no operator G99" edited 's/"word": "/&G99 /'
refuses 2 "never closed" edited 's/"word": "/&(/'
refuses 2 "limit" edited 's/"word": "/&(G1^4000000000)^4000000000 /'
refuses 2 "needs a newer roundel" edited 's/"version": 1/"version": 2/'
refuses 2 '"links"' edited 's/torus:6x6"/graph:plan.json", "links": [1]/'
for ((size = 1; size < $(wc -c <plan.json) - 1; size += 23)); do
    refuses 2 "cut-off JSON" roundel verify <(head -c "$size" plan.json)
done

# A list reads the same after another tool has saved the file in its own way.
roundel plan mesh:3x4 -o list.json
for saved in 's/^ *//' 's/\\n/\\u000a/g' 's/$/\r/'; do
    prints "rounds   6, optimal" roundel verify <(sed "$saved" list.json)
done
refuses 1 "never gets packet" roundel verify <(sed 's/\\n[0-9,]*\\n"/"/' list.json)
refuses 2 "cut-off JSON" roundel verify <(head -c -40 list.json)

# Another tool's table: any order of rows and columns, and no ports, even where links are double.
roundel plan 2x4 -o plan.csv
{
    echo "packet;Dst;Src;Round"
    tail -n +2 plan.csv | sort -r | awk -F, -v OFS=';' '{ print $5, $3, $2, 2 * $1 "\r" }'
} >slow.csv
prints "rounds   6, 3 (100.0%) above the lower bound of 3" roundel verify slow.csv --fabric 2x4
iconv -t UTF-16 slow.csv >wide.csv
prints "rounds   6" roundel verify wide.csv --fabric 2x4
refuses 2 "needs --fabric" roundel verify plan.csv
refuses 1 "never gets packet" roundel verify <(sed '$d' plan.csv) --fabric 2x4
refuses 1 "the link already carries" roundel verify <(sed 2p plan.csv) --fabric 2x4
refuses 2 ":3: round '0' must be at least 1" roundel verify <(sed '3s/^1/0/' plan.csv) --fabric 2x4
refuses 2 "must be at most 3" roundel verify plan.csv --fabric 2x2

# Files of every released version keep opening.
for stored in "$root"/tests/formats/stored/*.json; do
    prints "verified" roundel verify "$stored"
done
