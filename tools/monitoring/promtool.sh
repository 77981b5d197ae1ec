#!/bin/sh
# Puts promtool at the given path. conda-forge's prometheus package leaves it out, so it is the
# one on the PATH, or else is unpacked from the system's apt sources. That needs no root.
set -eu

target=$1
apt=$PWD/tools/build/private_apt.sh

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
cd "$work"

# Newer releases give promtool a package of its own.
download() {
    "$apt" download promtool 2>/dev/null || "$apt" download prometheus
}

echo "Installing promtool into $(dirname "$target")"
"$apt" update
download
dpkg-deb --extract ./*.deb unpacked
mv unpacked/usr/bin/promtool "$target"
