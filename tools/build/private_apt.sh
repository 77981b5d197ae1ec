#!/bin/sh
# apt-get with its lists and downloads in the current folder, so that it needs no root.
set -eu

mkdir -p lists/partial cache/archives/partial
exec apt-get -qq -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD/cache" \
    -o Debug::NoLocking=true -o APT::Sandbox::User="$(id -un)" "$@"
