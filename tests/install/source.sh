# shellcheck shell=bash source=tests/install/consumer.sh
# The source archive: through FetchContent, and with nothing but a compiler and CMake.
# Usage: source.sh BUILD_FOLDER
source "$(dirname "$0")/consumer.sh"

quietly cpack --config "$1/CPackSourceConfig.cmake" -B packages
mkdir source
tar -xf packages/roundel-*.tar.gz -C source --strip-components 1
[[ ! -e source/build && ! -e source/.git ]] || fail "the archive holds more than the source"

git -C source init -q -b main
git -C source add .
git -C source -c user.name=test -c user.email=test@example.invalid commit -qm Source
quietly cmake -S consumer -B fetched -G Ninja -DROUNDEL_URL="file://$PWD/source"
quietly cmake --build fetched --target core gather
check_core fetched/core
check_gather fetched/gather

prints "Skipping the MPI libraries" cmake -S source -B bare -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_DISABLE_FIND_PACKAGE_{MPI,PkgConfig}=ON -DCMAKE_INSTALL_PREFIX="$PWD/home"
quietly cmake --build bare --target install -j 2
quietly cmake -S consumer -B found -DCMAKE_PREFIX_PATH="$PWD/home"
quietly cmake --build found
check_core found/core
