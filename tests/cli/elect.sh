# shellcheck shell=bash source=tests/support/check.sh
source "$(dirname "$0")/../support/check.sh"

# column NAME COMMAND...: a column of the command's CSV, on one line.
column() {
    local name=$1
    shift
    "$@" --format csv | awk -F, -v name="$name" '
        NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) at = i; next }
        { printf "%s ", $at }'
}

prints "leader      999, elected in round 20, known to 1000 of 1000" roundel elect --nodes 1000
prints "exact worst case         20            26137" roundel elect --nodes 1000
prints "paper's bound          19.9            29897" roundel elect --nodes 1000
prints "trivial algorithm         1           999000" roundel elect --nodes 1000
prints "leader      0," roundel elect --nodes 1
prints "56139611 " column messages roundel elect --nodes 1e6 --ports adversary

# Sweeps and trials.
prints "2 7 14 21 30 38 50 58 " column messages roundel elect -n 1,2,3,4,5,6,7,8 --ports adversary
prints "20 8 4 " column rounds roundel elect --nodes 1e3 --growth 2,10,n
prints "     1000      1000      4" roundel elect --nodes 1e3 --growth 2,10,n
prints "5 6 7 " column seed roundel elect --nodes 50 --seed 5 --trials 3
read -r _ second _ <<<"$(column messages roundel elect --nodes 500 --seed 5 --trials 3)"
prints "$second " column messages roundel elect --nodes 500 --seed 6

roundel elect --nodes 500 --trials 20 -o run.json
roundel elect --nodes 500 --trials 20 -o run.csv
roundel elect --nodes 5 --format summary -o summary.csv
prints "leader      4," cat summary.csv
jq -e '.leader == 499 and .rounds == 18 and .messages == ([.phases[] | .claims + .acknowledgements] | add)' run.json
jq -e --argjson all "[$(tail -n +2 run.csv | cut -d, -f6 | paste -sd,)]" '
    ($all | add / 20) as $mean | .trials.messages |
    .least == ($all | min) and .most == ($all | max) and (.mean - $mean | fabs) < 0.001 and
    (.deviation - ($all | map(pow(. - $mean; 2)) | add / 19 | sqrt) | fabs) < 0.001' run.json
roundel elect --nodes 5,9 --growth 2,3 --format json | jq -e 'map(.leader) == [4, 4, 8, 8]'

# Wake-up files, and the trace.
printf 'id,round\n7,1000000000000\n18446744073709551615,1000000000001\n0,\n' >wake.csv
prints "leader      7, elected in round 1000000000004" roundel elect --wake wake.csv
printf '\xef\xbb\xbfRound;ID\r\n;3\r\n0;18446744073709551615\r\n' >saved.csv
prints '"leader": 18446744073709551615,' roundel elect --wake saved.csv --nodes 2 --format json
roundel elect --nodes 2 --ports adversary --trace >trace
diff - <(sed '/^$/,$d' trace) <<'END'
round 0
  1 wakes and stands
  0 wakes and stands
  1 -> 1  claim at age 0: accepted
  0 -> 0  claim at age 0: accepted
round 1
  1 -> 1  ack
  0 -> 0  ack
round 2
  1 -> 0  claim at age 2: accepted
  0 -> 1  claim at age 2: ignored
round 3
  0 -> 1  ack
  0 is eliminated at age 3
round 4
  1 is elected at age 4
END

# Faults.
refuses 1 "no leader came out" roundel elect --nodes 100 --crash 1
refuses 1 "of the 50 runs" roundel elect --nodes 100 --drop 1% --trials 50
refuses 1 "no leader came out" roundel elect --nodes 100 --drop 1 --format json -o lost.json
jq -e '.leader == null and .lost == 100' lost.json

# Bad input.
bad_file() {
    printf 'id,round\n%b' "$2" >bad.csv
    refuses 2 "$1" roundel elect --wake bad.csv
}
bad_file "no initiator" '1,\n2,\n'
bad_file "bad.csv: line 5: id 1 is repeated from line 2" '1,0\n2,0\n\n1,3\n'
bad_file "'-1'" '1,0\n2,-1\n'
bad_file "'18446744073709551616'" '18446744073709551616,0\n'
bad_file "bad.csv" ''
refuses 2 "missing.csv" roundel elect --wake missing.csv
refuses 2 "which has 3 nodes" roundel elect --wake wake.csv --nodes 4
refuses 2 "--nodes N or --wake FILE" roundel elect
refuses 2 "--growth" roundel elect --nodes 5 --growth 1
refuses 2 "--nodes" roundel elect --nodes 0
refuses 2 "--nodes" roundel elect --nodes 5,,6
refuses 2 "not 1,000" roundel elect --nodes 1,024
refuses 2 "100000000" roundel elect --nodes 100000001
refuses 2 "over the limit" roundel elect --nodes 1e6 --growth 2,n
refuses 2 "--drop" roundel elect --nodes 5 --drop nan
refuses 2 "cannot crash 6 of 5" roundel elect --nodes 5 --crash 6
refuses 2 "one run" roundel elect --nodes 5 --trace --trials 2

# A full disk ends hours of trials at once.
refuses 1 "No space left" timeout 60 roundel elect --nodes 1000 --trials 1e8 --format csv -o /dev/full
refuses 1 "No space left" roundel elect --nodes 1000 --trace -o /dev/full

# ASan cannot start under a cap on address space.
capped() (ulimit -v 500000 && exec "$@")
if capped roundel --version >/dev/null 2>&1; then
    refuses 1 "100000000 nodes need 5341 MiB" capped roundel elect --nodes 1e8
fi
