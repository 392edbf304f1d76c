# shellcheck shell=bash source=tests/install/consumer.sh
# The .deb, unpacked somewhere else than it was made for. Usage: deb.sh BUILD_FOLDER
source "$(dirname "$0")/consumer.sh"

quietly cpack --config "$1/CPackConfig.cmake" -B packages
prints "libjansson4" dpkg-deb --field packages/roundel_*.deb Depends
dpkg-deb --extract packages/roundel_*.deb unpacked
mv unpacked/usr moved
prefix=$PWD/moved

"$prefix/bin/roundel" plan 12x10 -o plan.json
prints "rounds   30, optimal" "$prefix/bin/roundel" verify plan.json
prints "99" "$prefix/bin/roundel" elect --nodes 100
quietly mpi-launch 4 "$prefix/bin/roundel-bench" 2x2 --repeats 1
for file in man/man1/{roundel,roundel-plan,roundel-bench}.1 man/man7/libroundel.7 \
    bash-completion/completions/roundel doc/roundel/LICENSE; do
    [[ -s $prefix/share/$file ]] || fail "$file is missing"
done

for name in roundel roundel-{formats,mpi,pmpi}; do
    library=$prefix/lib/lib$name.so
    prints "soname: [lib$name.so.0]" readelf --dynamic "$library"
    allowed='^roundel_'
    [[ $name != *-pmpi ]] || allowed+='|^(MPI|mpi)_'
    ! nm -Dj --defined-only "$library" | grep -Ev "$allowed" || fail "lib$name exports too much"
    ! nm -gj --defined-only "${library%so}a" | grep -Ev "$allowed|^$|:$" || fail "lib$name.a does"
done
needs() {
    readelf --dynamic "$prefix/lib/lib$1.so" | sed -n 's/.*NEEDED.*\[lib\(.*\)\.so.*/\1/p' | sort | xargs
}
[[ $(needs roundel) == c && $(needs roundel-mpi) == "c mpi" ]] || fail "a library needs too much"

export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
read -ra flags < <(pkg-config --cflags --libs roundel)
cc consumer/core.c -o core "${flags[@]}"
check_core env LD_LIBRARY_PATH="$prefix/lib" ./core
read -ra flags < <(pkg-config --cflags --libs roundel-mpi)
mpicc consumer/gather.c -o gather "${flags[@]}"
check_gather LD_LIBRARY_PATH="$prefix/lib" ./gather

# Each header stands alone, in C and in C++.
for header in "$prefix"/include/roundel/*.h; do
    mpicc -std=c11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -I "$prefix/include" "$header"
    mpicxx -DOMPI_SKIP_MPICXX -Wall -Werror -fsyntax-only -I "$prefix/include" -x c++ "$header"
done

quietly cmake -S consumer -B found -DCMAKE_PREFIX_PATH="$prefix"
quietly cmake --build found
check_core found/core
check_gather found/gather
