# shellcheck shell=bash source=tests/support/check.sh
source "$(dirname "$0")/../support/check.sh"

prints "rounds   32, optimal" roundel plan 16x8
prints "^4093" roundel plan 16x4096 --explain
prints "none: this schedule is a list" roundel plan mesh:3x3 --explain
prints "rounds   0, optimal" roundel plan 1x1
prints "round,src,dst,port,packet" roundel plan 2x3 --format CSV

prints "plan     allreduce" roundel plan 4x4 --collective All-Reduce
prints "plan     reduce-scatter" roundel plan 4x4 --collective reduce_scatter

refuses 2 "is not one of" roundel plan 4x4 --collective all
for ending in svg html HTM; do
    refuses 2 "'roundel draw' makes .$ending" roundel plan 4x4 -o "plan.$ending"
done
refuses 2 "the name of a file is empty" roundel plan graph:
refuses 2 "fabric '0x4'" roundel plan 0x4
refuses 2 "FABRIC is missing" roundel plan
refuses 2 "unexpected argument '4'" roundel plan 4 4
refuses 2 "unknown option '--fromat'" roundel plan 4x4 --fromat csv
refuses 2 "--format needs a value" roundel plan 4x4 --format
refuses 2 "is not one of: summary, json, csv" roundel plan 4x4 --format yaml
refuses 2 "given twice" roundel plan 4x4 --down 1 --down 2
refuses 2 "needs -o FILE" roundel plan 4x4 --format json --explain
refuses 2 "999999000000 rows" roundel plan 1000x1000 --format csv

# Every kind of schedule reads back, from both formats, as what was planned.
printf 'a,b\n=1+1,"x,""y"""\n"x,""y""",Zürich\nZürich,=1+1\nZürich,'\''q\n' >odd.csv
for fabric in 1x2 2x2 5x4 6x6 3x3x4 mesh:3x5 cylinder:3x4 graph:odd.csv "4x5 --down=7,0-1"; do
    read -ra fabric_options <<<"$fabric"
    for collective in allgather reduce-scatter allreduce; do
        for goal in buffers latency; do
            plan=(roundel plan "${fabric_options[@]}" --collective "$collective" --minimize "$goal")
            "${plan[@]}" >planned
            "${plan[@]}" --format json | roundel verify - | diff planned -
            "${plan[@]}" --format csv | roundel verify - --fabric "${fabric_options[@]}" | diff planned -
        done
    done
done
roundel plan 1x1 --collective allreduce --minimize latency --format json | roundel verify - >/dev/null

# Names stay text in a spreadsheet.
roundel plan graph:odd.csv -o odd-plan.csv
grep -q ",'=1+1," odd-plan.csv
! grep -q ',=' odd-plan.csv || fail "a cell starts a formula"

# A failed write leaves the old file whole, and nothing else behind.
mkdir out
echo old >out/plan.csv
refuses 1 "cannot write out/plan.csv" bash -c 'ulimit -f 8; roundel plan 16x16 -o out/plan.csv'
refuses 2 "rows" roundel plan 1000x1000 -o out/plan.csv
refuses 1 "No space left" roundel plan 16x16 --format csv -o /dev/full
refuses 1 "cannot write nowhere/plan.json" roundel plan 4x4 -o nowhere/plan.json
[[ $(ls out) == plan.csv && $(<out/plan.csv) == old ]] || fail "the old file was touched"

# So does Ctrl-C. Job control, because without it a background job ignores SIGINT.
set -m
roundel plan 100x100 -o out/plan.csv &
until compgen -G 'out/plan.csv.*' >/dev/null; do kill -0 $!; done
kill -INT $!
! wait $! || fail "the plan was not interrupted"
set +m
[[ $(ls out) == plan.csv && $(<out/plan.csv) == old ]] || fail "Ctrl-C left a mess"

# A link is written through, and the mode is kept.
chmod 600 out/plan.csv
ln -s out/plan.csv link.csv
roundel plan 3x3 -o link.csv
[[ -L link.csv && $(stat -c %a out/plan.csv) == 600 && $(wc -l <out/plan.csv) == 73 ]] ||
    fail "the link or the mode was lost"

echo earlier >log
roundel plan 3x3 -o /dev/stdout >>log
[[ $(head -2 log) == earlier$'\n'fabric* ]] || fail "/dev/stdout replaced the log"

# A closed pipe ends it quietly.
[[ $({ env --default-signal=PIPE roundel plan 64x64 --format csv 2>&3 | head -1 >/dev/null; } 3>&1) == "" ]] ||
    fail "a closed pipe brought a message"
