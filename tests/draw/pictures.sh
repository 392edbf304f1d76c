# shellcheck shell=bash source=tests/support/check.sh
source "$(dirname "$0")/../support/check.sh"

# values FILE XPATH: the matches, one a line. It fails unless the file is well-formed XML.
values() {
    xmllint --xpath "$2" "$1"
}

# A picture has an arc for each transfer of its packet, labelled with the round.
matches_the_plan() {
    local packet=$1
    shift
    roundel draw "$@" --packet "$packet" -o tree.svg
    roundel draw "$@" -o page.html
    roundel plan "$@" --format csv | awk -F, -v packet="$packet" '$5 == packet { print $1 }' | sort -n >planned
    values tree.svg '//*[starts-with(@class, "arc")]/*[local-name() = "text"][1]/text()' | sort -n >drawn
    diff planned drawn || fail "the arcs of $* are not its transfers"
    ! grep -Eqw -- '-?(nan|inf)' tree.svg page.html || fail "$* has a coordinate that is no number"
}

printf 'a,b\nhub,x\nhub,y\nhub,z\nx,y\nx,y\nz,far\n' >graph.csv
for minimize in buffers latency; do
    for collective in allgather reduce-scatter allreduce; do
        options=(--minimize "$minimize" --collective "$collective")
        for fabric in 2 7 2x2 5x4 1x6x1 mesh:5 mesh:3x4 cylinder:3x4 3x2x4 2x2x2x2; do
            matches_the_plan 1 "$fabric" "${options[@]}"
        done
        matches_the_plan 9 4x4 --down 5,0-1 "${options[@]}"
        matches_the_plan y graph:graph.csv --down far,hub-x "${options[@]}"
    done
done
roundel draw 1x1 -o alone.svg
prints 1 values alone.svg 'count(//*[@class = "node root"][*[local-name() = "title"]])'

# A schedule from elsewhere, in which packet 0 waits on its way.
printf 'round,src,dst,packet\n1,0,1,0\n1,1,0,1\n1,1,2,1\n1,2,1,2\n2,1,0,2\n4,1,2,0\n' >late.csv
waiting='//*[*[@class = "buffer"]]/*[local-name() = "title"]/text()'
roundel draw late.csv --fabric mesh:3 --packet 0 -o late.svg
[[ $(values late.svg "$waiting") == 1 ]] || fail "packet 0 waits at node 1 alone"
prints "4 rounds, against a lower bound of 2" cat late.svg

roundel plan 5x4 --collective allreduce -o plan.json
roundel draw plan.json -o stored.svg
roundel draw 5x4 --collective allreduce -o - | cmp - stored.svg

printf 'a,b\ncaf\xc3\xa9,\xef\xbf\xbf\n' >bytes.csv
roundel draw graph:bytes.csv -o bytes.svg
prints "café" values bytes.svg '//*[@class = "name"]/text()'

prints "leader      29," roundel elect --nodes 30 -o run.svg
prints 30 values run.svg 'count(//*[*[@href = "#leads"]][*[@class = "stage"]]/*[@class = "seat c0"])'
refuses 1 "no leader came out" roundel elect --nodes 30 --crash 2 --drop 0.1 -o none.svg
prints "No leader came out" values none.svg '//*[@class = "title"]/text()'
refuses 1 "no leader came out" roundel elect --nodes 3 --crash 3 -o none.html
roundel elect --nodes 1 -o one.html >/dev/null

# What is refused leaves the old file as it was.
echo old >kept.svg
echo old >kept.html
sed -i '$d' late.csv
refuses 1 "late.csv" roundel draw late.csv --fabric mesh:3 -o kept.svg
refuses 2 "limit of 16384" roundel draw 129x128 -o kept.svg
refuses 2 "limit of 2048" roundel draw mesh:64x64 -o kept.html
refuses 2 "limit of 4096" roundel elect --nodes 1e7 -o kept.html
refuses 2 "limit of 250000" roundel elect --nodes 1000 --growth n -o kept.svg
refuses 2 "one run" roundel elect --nodes 5,6 -o kept.svg
refuses 2 "'99'" roundel draw 4x4 --packet 99 -o kept.svg
refuses 2 "missing.json" roundel draw missing.json -o kept.svg
refuses 2 "go with a fabric" roundel draw plan.json --minimize latency -o kept.svg
refuses 2 "FILE.svg" roundel draw 4x4 -o picture.png
refuses 2 "FILE.svg" roundel draw 4x4
[[ $(cat kept.*) == $'old\nold' ]] || fail "a refused picture changed the old file"
