#!/bin/sh
# Runs a fuzzer's targets in turn: run.sh BINARY CORPUS_FOLDER ONLY LIBFUZZER_OPTION...
# ONLY is a pattern for PROGRAM/TARGET. A target that passes prints one line.
set -eu

binary=$1 corpora=$2 only=$3
shift 3
export UBSAN_OPTIONS=print_stacktrace=1

targets=$("$binary")
status=0
for target in $targets; do
    name=$(basename "$binary")/$target
    echo "$name" | grep -Eq "$only" || continue
    corpus=$corpora/$name
    mkdir -p "$corpus"
    # Only libFuzzer's and the sanitizers' own output is kept, and not the services' logs.
    if "$binary" "$target" "$corpus" -artifact_prefix="$corpus-" -close_fd_mask=3 -max_len=4096 \
        -timeout=20 -reload=0 "$@" >"$corpus.log" 2>&1; then
        sed -n "s|^#\([0-9]*\).DONE *cov: \([0-9]*\).*|fuzz/$name: \1 inputs, \2 edges|p" "$corpus.log"
    else
        grep -v '^#[0-9]' "$corpus.log" | tail -n 80
        echo "FAILED. To repeat it: $binary $target $(sed -n 's/.*Test unit written to //p' "$corpus.log")"
        status=1
    fi
done
exit $status
