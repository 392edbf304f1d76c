# shellcheck shell=bash source=tests/support/check.sh
# Every link between the docs leads to a file, and to a heading in it.
source "$(dirname "$0")/../support/check.sh"

anchors() {
    sed -n 's/^#\+ //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'
}

for page in "$root"/README.md "$root"/docs/*.md; do
    while IFS='#' read -r file anchor; do
        target=${file:+$(dirname "$page")/$file}
        [[ -e ${target:=$page} ]] || fail "${page##*/} links to the missing $file"
        [[ -z $anchor ]] || grep -qx -- "$anchor" <(anchors "$target") ||
            fail "${page##*/} links to the missing $file#$anchor"
    done < <(grep -oP '\]\(\K(?!https?:)[^)]+' "$page")
done
