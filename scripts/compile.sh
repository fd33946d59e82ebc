# shellcheck shell=bash
# What scripts/try and scripts/test share: a configured build folder, and make in it.

SOURCE_DIR=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
# Autoconf refuses a second build folder beside a build in the source folder.
[ ! -e "$SOURCE_DIR/config.status" ] || BUILD_DIR=${BUILD_DIR:-$SOURCE_DIR}
BUILD_DIR=$(realpath -m "${BUILD_DIR:-$SOURCE_DIR/build}")

# make does not notice new compiler flags, so the folder remembers the ones it was built with.
configure_build() (
    flags=$(env | sed -nE '/^(CC|CFLAGS|CPPFLAGS|LDFLAGS)=/p' | sort)
    [ -x "$SOURCE_DIR/configure" ] || autoreconf --install "$SOURCE_DIR"
    mkdir -p "$BUILD_DIR"
    cd "$BUILD_DIR" || exit
    if [ ! -e Makefile ] || [ "$flags" != "$(cat .flags 2>/dev/null)" ]; then
        "$(realpath --relative-to=. "$SOURCE_DIR")/configure" --quiet
        make_in_build clean >/dev/null
        echo "$flags" >.flags
    fi
)

make_in_build() {
    make -C "$BUILD_DIR" --silent --no-print-directory -j "$(nproc)" "$@"
}
