# shellcheck shell=bash source=tests/support/check.sh
source "$(dirname "$0")/../support/check.sh"

prints "Commands:" roundel --help
prints "roundel 0." roundel --version
refuses 2 "Usage: roundel" roundel
refuses 2 "unknown command 'frobnicate'" roundel frobnicate
refuses 1 "No space left" bash -c 'roundel --help >/dev/full'
for typo in elcet elet eelect Elect elekt; do
    refuses 2 "did you mean 'elect'?" roundel "$typo"
done

for command in $(roundel --help | awk '/^  / { print $1 }'); do
    roundel "$command" --help >help.txt
    roundel help "$command" | diff help.txt -
    ! grep '.\{101\}' help.txt || fail "the help of $command is too wide"
    roundel help "$command" --format man | groff -man -ww -z 2>&1 | diff /dev/null -
done

roundel help --format bash >completion.bash
shellcheck --shell bash completion.bash
# shellcheck source=/dev/null
source completion.bash
completes() {
    COMP_WORDS=("$@")
    _roundel roundel "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "[${COMPREPLY[*]}]"
}
prints "[elect]" completes roundel el
prints "[--nodes]" completes roundel elect --no
prints "[adversary]" completes roundel elect --ports a
prints "[]" completes roundel elect --seed ""
