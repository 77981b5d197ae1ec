#!/bin/sh
# Fails if a message has changed so that the last release's events, calls or stored states would be
# misread. The one argument is the buf to use.
set -eu

if [ ! -e .git ]; then
    echo "This is not a git checkout, so buf breaking has no release to compare with."
    exit 0
fi

tags=$(git -c versionsort.suffix=- tag --list 'v[0-9]*' --sort=-version:refname)
release=$(echo "$tags" | head -n 1)
if [ -z "$release" ]; then
    echo "This clone has no release tag (v*), so buf breaking has nothing to compare with."
    exit 0
fi

released=$(mktemp --suffix=.tar)
trap 'rm -f "$released"' EXIT
git archive --output="$released" "refs/tags/$release" buf.yaml '*.proto'

if ! "$1" breaking --against "$released"; then
    echo "These messages are not compatible with $release. See docs/events.md." >&2
    exit 1
fi
