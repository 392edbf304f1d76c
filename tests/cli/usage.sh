# shellcheck shell=bash source=tests/support/check.sh
source "$(dirname "$0")/../support/check.sh"

prints "Commands:" roundel --help
prints "roundel 0." roundel --version
refuses 2 "Usage: roundel" roundel
refuses 2 "unknown command 'frobnicate'" roundel frobnicate
refuses 1 "No space left" bash -c 'roundel --help >/dev/full'
