#!/bin/sh
# Puts promtool at the given path. conda-forge's prometheus package leaves it out, so it is the
# one on the PATH, or else is unpacked from the system's apt sources. That needs no root.
set -eu

target=$1

if found=$(command -v promtool); then
    ln -sf "$found" "$target"
    exit
fi
if ! command -v apt-get >/dev/null; then
    echo "Install promtool, which comes with Prometheus, and put it on the PATH." >&2
    exit 1
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/lists/partial" "$work/cache"
cd "$work"

private_apt() {
    apt-get -qq -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

# Newer releases give promtool a package of its own.
download() {
    private_apt download promtool 2>/dev/null || private_apt download prometheus
}

echo "Installing promtool into $(dirname "$target")"
private_apt update
download
dpkg-deb --extract ./*.deb unpacked
mv unpacked/usr/bin/promtool "$target"
