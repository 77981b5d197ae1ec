#!/bin/sh
# require.sh NAME VERSION COMMAND...
# Fails unless the first version that COMMAND prints is VERSION or later.
set -eu

name=$1
wanted=$2
shift 2

found=$("$@" 2>/dev/null | grep -oE '[0-9]+\.[0-9.]+' | head -n 1)
if [ -z "$found" ] || ! printf '%s\n' "$wanted" "$found" | sort --version-sort --check=quiet; then
    echo "Pazar needs $name $wanted or later, but \`$*\` finds ${found:-none}." >&2
    exit 1
fi
