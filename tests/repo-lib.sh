# shellcheck shell=bash
# Throwaway keys, a loopback web server and its clients, for tests of repositories. Source it after
# lib.sh. From nothing to a host that can install:
#
#     key_new && cudnn-pack repo add repo PACKAGE... --key "$KEY"
#     serve repo && root_new && host_apt repo      # or: rpm_system && host_dnf repo

# shellcheck source=tests/mirror.sh
. "$SOURCE_DIR/tests/mirror.sh"

# Starts an empty GnuPG home for this test, unless it has one.
gnupg_home() {
    [ "${GNUPGHOME:-}" != "$WORK/.gnupg" ] || return 0
    export GNUPGHOME=$WORK/.gnupg
    mkdir -m 700 "$GNUPGHOME"
    # Nobody is there to type a passphrase, and none has to withstand guessing.
    printf '%s\n' 'pinentry-program /bin/false' 'disable-scdaemon' 's2k-count 65536' \
        'allow-preset-passphrase' >"$GNUPGHOME/gpg-agent.conf"
    defer gpgconf --homedir "$GNUPGHOME" --kill all
}

# gpg, with no questions. PASSPHRASE is that of the secret keys.
gpg_batch() {
    gpg --batch --yes --quiet --pinentry-mode loopback --passphrase "${PASSPHRASE:-}" "$@"
}

# key_new [USAGE [EXPIRY [GPG OPTION...]]]: sets KEY to the fingerprint of a new key.
# shellcheck disable=SC2120
key_new() {
    gnupg_home
    KEY=$(gpg_batch "${@:3}" --status-fd 1 --quick-generate-key "Test $RANDOM <test@example.org>" \
        rsa2048 "${1:-sign}" "${2:-never}" | awk '/KEY_CREATED/ {print $4}')
    [ "$KEY" ]
}

# Sets SUBKEY to the fingerprint of a new signing subkey of KEY.
subkey_new() {
    SUBKEY=$(gpg_batch --status-fd 1 --quick-add-key "$KEY" rsa2048 sign never |
        awk '/KEY_CREATED/ {print $4}')
    [ "$SUBKEY" ]
}

# serve FOLDER: sets URL. The file "requests" logs them, after a first line with the port.
serve() {
    /usr/bin/python3 -S "$SOURCE_DIR/tests/repo-server.py" "$1" >requests &
    defer kill $!
    wait_for test -s requests
    URL=http://127.0.0.1:$(head -n 1 requests)
}

# host_config CLIENT FOLDER [OPTION...]: gives ROOT what `repo config` writes for apt or dnf.
host_config() {
    rm -rf "$WORK/.hosts"
    cudnn-pack repo config "$2" --url "$URL" -o "$WORK/.hosts" --quiet "${@:3}" >/dev/null
    cp -R "$WORK/.hosts/$1/etc" "$ROOT/"
}

# host_apt FOLDER [OPTION...] and host_dnf: the same, and then the first update.
host_apt() {
    host_config apt "$@"
    apt_update
}

host_dnf() {
    host_config dnf "$@"
    dnf_in_root --refresh makecache
}

# apt-get succeeds with a mere warning when it falls back on its old lists. This does not.
apt_update() {
    in_root apt-get update -qq -o APT::Update::Error-Mode=any
}

dnf_in_root() {
    in_root dnf --noplugins --assumeyes --releasever=1 --setopt=reposdir=/etc/yum.repos.d "$@"
}

# packages VERSION CUDA [BUILD OPTION...]: the folder that holds a stand-in's packages, in both
# formats. It is shared between tests, so copy a file before changing it.
packages() {
    local folder
    folder=$BUILD_DIR/tests/standins/packages-$({ echo "$*" && stat -c %y "$BUILD_DIR/cudnn-pack"; } |
        sha256sum | cut -c-16)
    mkdir -p "${folder%/*}"
    (
        flock 9
        [ -d "$folder" ] || { build_standin "$folder.new" "$@" && mv "$folder.new" "$folder"; }
    ) 9>"$folder.lock" && echo "$folder"
}

# snapshot FOLDER: every name in it, and the digest of every file.
snapshot() {
    (cd "$1" && find . -type d && find . ! -type d -exec sha256sum {} +) | sort
}

# flip FILE OFFSET: inverts one byte. A negative offset counts from the end.
flip() {
    local offset=$(($2 < 0 ? $(stat -c %s "$1") + $2 : $2))
    printf '%b' "\\0$(printf %o $(($(od -An -tu1 -j "$offset" -N 1 "$1") ^ 255)))" |
        dd of="$1" bs=1 seek="$offset" conv=notrunc status=none
}
