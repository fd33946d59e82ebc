# shellcheck shell=bash
# What the benchmarks share: a work folder, a stopwatch and a table.
set -euo pipefail
export LC_ALL=C

SOURCE_DIR=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export PATH=${BUILD_DIR:-$SOURCE_DIR/build}:$PATH
WORK=$(mktemp -d "${TMPDIR:-/var/tmp}/cudnn-pack-bench.XXXXXX")
OUT=$WORK/out
export WORK OUT
trap 'rm -rf "$WORK"' EXIT

bytes() { find "$OUT" -maxdepth 1 -type f -name "$1" -printf '%s\n' | awk '{n += $1} END {printf "%.0f", n}'; }

# measure NAME COMMAND...: runs it with an empty $OUT, and with no writes left over from the last.
measure() {
    rm -rf "$OUT"
    mkdir "$OUT"
    sync
    command time -o "$WORK/time" -f '%e\t%U\t%S\t%M' "${@:2}" >"$WORK/log" 2>&1 ||
        { cat "$WORK/log" >&2 && exit 1; }
    printf '%s\t%s\t%s\t%s\n' "$1" "$(cat "$WORK/time")" "$(bytes '*.deb')" "$(bytes '*.rpm')" >>"$WORK/results"
}

# Of a measurement's runs, the one with the median wall time.
median() {
    awk -F'\t' -v name="$1" '$1 == name' "$WORK/results" | sort -t$'\t' -k2,2n |
        awk '{run[NR] = $0} END {print run[int((NR + 1) / 2)]}'
}

print_table() {
    local name
    echo "$(nproc) CPUs:$(sed -n 's/^model name[^:]*://p' /proc/cpuinfo | head -n1)"
    printf '%-28s %8s %8s %9s %8s %8s\n' '' 'wall, s' 'CPU, s' 'peak, MiB' 'deb, MB' 'rpm, MB'
    awk -F'\t' '!seen[$1]++ {print $1}' "$WORK/results" | while read -r name; do median "$name"; done |
        awk -F'\t' '{printf "%-28s %8.1f %8.1f %9.0f %8.0f %8.0f\n", $1, $2, $3 + $4, $5 / 1024, $6 / 1e6, $7 / 1e6}'
    echo
}

# ratio TITLE wall|memory|deb NAME OVER_NAME
ratio() {
    local -A columns=([wall]=2 [memory]=5 [deb]=6)
    { median "$3" && median "$4"; } | awk -F'\t' -v title="$1" -v at="${columns[$2]}" \
        'NR == 1 {first = $at} NR == 2 {printf "%-48s %5.2f\n", title, first / $at}'
}
