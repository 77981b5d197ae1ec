# shellcheck shell=bash
# Comes before each server's script, which runs in the home with CHECKOUT and DEPS set.
set -eu
umask 077
export PATH="$DEPS/env/bin:$PATH" JAVA_HOME="$DEPS/env/lib/jvm" LC_ALL=C.UTF-8
ulimit -n "$(ulimit -Hn)" || true

# PostgreSQL and OpenSearch refuse to run as root. This sets `unprivileged` to the words that run
# a program as another user, who can use the folder that is given.
# shellcheck disable=SC2034
leave_root() {
    unprivileged=()
    [ "$(id -u)" = 0 ] || return 0

    unprivileged=(unshare --user --map-user=1000 --map-group=1000)
    if "${unprivileged[@]}" true 2>/dev/null; then
        chown -R 0:0 "$1"
        return
    fi

    unprivileged=(setpriv --reuid=65534 --regid=65534 --clear-groups --pdeathsig keep)
    chown -R 65534:65534 "$1"
    if ! "${unprivileged[@]}" test -w "$PWD/$1" -a -x "$DEPS/env/bin/postgres"; then
        echo "As root without user namespaces this server runs as nobody, who cannot reach" \
            "$PWD or $DEPS. Move them, or run pazar as another user." >&2
        exit 1
    fi
}
