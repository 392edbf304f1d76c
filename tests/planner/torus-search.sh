# shellcheck shell=bash source=tests/support/check.sh
source "$(dirname "$0")/../support/check.sh"
command -v cadical >/dev/null || skip "no cadical"

# After NESW on 3x3, the corners can be reached only by a pinwheel, one way round or the other.
prints "b=ESWN" torus-search a=NESW b=E... 3x3:ab
prints "b=WNES" torus-search a=NESW b=W... 3x3:ab
refuses 1 "" torus-search a=NESW b=N... 3x3:ab

# The table's word for 6x6 has the one buffer that this torus needs.
word=('a=NE-W' 'b=NNENW' 'd=ESSBB' 'e=EEBSS' 'f=WNBSB' 'g=EBWS' 'G=NSSN')
prints "g=EBWS" torus-search --walls "${word[@]}" 6x6:abdefgGGG
refuses 1 "" torus-search --walls "${word[@]/NNENW/NNEN}" 6x6:abdefgGGG

# Its glider of width 2 moves one row a round.
prints "b=NNSS" torus-search a=NES- b=NNSS '2x13:a(bbbb)bc'
refuses 1 "" torus-search a=NES- b=NNSS '2x13:a(bbb)bbc'

refuses 1 "" torus-search --symmetric 4x4:abcd
refuses 2 "too few rounds" torus-search 5x5:abcde
refuses 2 "not an operator" torus-search a=NEWS? 3x3:ab
refuses 2 "sides from 2 to 32" torus-search 33x3:ab
