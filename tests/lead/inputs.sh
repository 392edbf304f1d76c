#!/usr/bin/env bash
# Bad options, keys, lists of peers and state files.
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/support/check.sh
source "$here/../support/check.sh"
# shellcheck source=tests/lead/group.sh
source "$here/group.sh"

found_loopback_group 1
lead=(timeout 60 roundel lead --state state)
alone=("${lead[@]}" --peers "$peers" --key key)

(umask 0 && roundel keygen second)
[[ $(stat -c %a second) == 600 ]] || fail "the key has mode $(stat -c %a second)"
! cmp -s key second || fail "two keys are equal"
cp key copy
ln -s nowhere dangling
refuses 2 'never replaces' roundel keygen key
refuses 2 'never replaces' roundel keygen dangling
refuses 1 'No such file' roundel keygen missing/key
refuses 1 'File too large' bash -c 'ulimit -f 0 && roundel keygen third'
! compgen -G 'third*' || fail "a failed write left a file"
cmp key copy

printf '\xef\xbb\xbf%s \r\n\r\n' "$(cat key)" >copy
refuses 1 'no member answers' roundel status --peers "$peers" --key copy --timeout 1ms
chmod 644 copy
refuses 2 'open to all users' "${lead[@]}" --peers "$peers" --key copy true
head -c 70 key >second
refuses 2 'second is not a key' "${lead[@]}" --peers "$peers" --key second true
refuses 2 'give --key' "${lead[@]}" --peers "$peers" true

refuses 2 'give a COMMAND' "${alone[@]}"
refuses 2 "cannot run 'no-such-program'" "${alone[@]}" no-such-program
touch local-job
refuses 2 'not an executable file' "${alone[@]}" ./local-job
chmod +x local-job
refuses 2 'put ./ before it' "${alone[@]}" local-job
refuses 2 "--lease '3' is not a time with a unit" "${alone[@]}" --lease 3 true
for bad in 0 10ms -1s 2h nans infs; do
    refuses 2 "'$bad' is not from 100ms to 1h" "${alone[@]}" --lease "$bad" true
done
refuses 2 'not among the peers' "${alone[@]}" --self 127.0.0.1:1 true
refuses 2 'needs --self' "${alone[@]}" --listen 127.0.0.1:1 true

bad_peers() {
    refuses 2 "$1" "${lead[@]}" --key key --peers "$2" true
}
bad_peers 'lists no peer' ,
bad_peers "'a' is not HOST:PORT" a
bad_peers "'::1:7' is not HOST:PORT or [IPV6]:PORT" ::1:7
bad_peers "'a:65536': the port" a:65536
bad_peers "'300.1.1.1' is neither" 300.1.1.1:7
bad_peers "'' is neither" :7
bad_peers 'not the address of one host' 0.0.0.0:7
bad_peers 'a:7 is listed twice' a:7,A:07
bad_peers 'at most 1000 members' "$(seq -s , -f 127.0.0.1:%g 1001)"
bad_peers 'pick one with --self' 127.0.0.1:7,127.0.0.1:8

# Each of these files names the same two peers.
for table in '%s\n# a spare\n\n%s\n' 'Host\r\n%s\r\n%s' 'rack;host\n1;%s\n2;"%s"\n'; do
    # shellcheck disable=SC2059
    printf "$table" "$peers" "${peers%:*}:7401" >peers.txt
    roundel status --peers-file peers.txt --key key --timeout 1ms >>seen 2>&1 || true
done
printf 'port,host\n7401,%s\n7400,%s\n' "${peers%:*}" "${peers%:*}" >peers.txt
roundel status --peers-file peers.txt --key key --timeout 1ms >>seen 2>&1 || true
(($(grep -c "^${peers%:*}:740[01] *unreachable" seen) == 8)) || fail "$(cat seen)"
printf '%s\nb\n' "$peers" >peers.txt
refuses 2 "peers.txt:2: 'b' is not" roundel status --peers-file peers.txt --key key

# This is a file of version 1, which every later release must go on reading.
file=state/$peers.state
mkdir -p state
printf 'roundel-state 1\nceiling 41\nlease-ns 50000000\n' >sound
read -r sum _ < <(b2sum --length 128 sound)
echo "blake2b $sum" >>sound
for damage in 's/41/14/' 's/41/041/' 4d 1,4d 's/$/\x0/'; do
    sed "$damage" sound | tee "$file" >damaged
    refuses 2 'is damaged' "${alone[@]}" true
    cmp "$file" damaged
done
sed 's/state 1/state 2/' sound >"$file"
refuses 2 'needs a newer roundel' "${alone[@]}" true
cp sound "$file"
lease=250ms start 0 --grace 0 -- pulse . 0
eventually job_after 0
((fence > 41)) || fail "the fence fell to $fence"
