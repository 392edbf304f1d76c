# shellcheck shell=bash source=tests/support/check.sh
# Runs the blocks marked `sh` in the docs, and compiles and runs those marked `c`, each page's in
# order in a folder of its own. Usage: blocks.sh LIBRARY_FOLDER
source "$(dirname "$0")/../support/check.sh"
libraries=$1

run_block() {
    case $1 in
    *.sh) bash -e -o pipefail "$1" ;;
    *.c) cc -Wall -Wextra -Werror -I "$root/include" "$1" -o program -L "$libraries" \
        -lroundel-formats -lroundel -Wl,-rpath,"$libraries" && ./program ;;
    esac
}

shopt -s nullglob
ran=0
for page in "$root"/README.md "$root"/docs/*.md; do
    mkdir "$scratch/${page##*/}"
    cd "$scratch/${page##*/}"
    awk '/^```(sh|c)$/ { file = sprintf("line-%04d.%s", NR, substr($0, 4)); next }
         /^```/ { file = "" }
         file { print >file }' "$page"
    for block in line-*; do
        run_block "$block" >output 2>&1 || fail "${page##*/}, $block: $(<output)"
        ((++ran))
    done
done
((ran > 0)) || fail "no blocks found"
echo "$ran blocks ran"
