# shellcheck shell=bash
# A loopback mirror for the tests of fetch and resolve. tests/mirror.py has its ways to misbehave.

# Until a mirror is started, fetch must fail rather than reach NVIDIA.
export CUDNN_PACK_MIRROR=none

# wait_for COMMAND...: until it succeeds.
wait_for() {
    for _ in {1..1000}; do
        if "$@"; then return; fi
        sleep 0.02
    done
    die "never happened: $*"
}

# mirror_start [CERTIFICATE]: serves the folder "mirror" at $SERVER, and makes fetch use it.
# Requests are logged in the file "requests", after a first line with the port.
mirror_start() {
    mkdir -p mirror
    /usr/bin/python3 -S "$SOURCE_DIR/tests/mirror.py" mirror "$@" >requests &
    defer kill $!
    wait_for test -s requests
    SERVER=http${1:+s}://127.0.0.1:$(head -n 1 requests)
    export CUDNN_PACK_MIRROR=$SERVER/plain
}

# mirror_add FILE FOLDER: FOLDER is its place on NVIDIA's server.
mirror_add() {
    install -D -t "mirror/$2" "$1"
}
