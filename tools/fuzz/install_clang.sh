#!/bin/sh
# Brings the clang of environment.yml in the given folder up to date.
set -eu

folder=$1
list=tools/fuzz/environment.yml

cmp -s "$list" "$folder/installed" && exit
echo "Installing clang into $folder"
rm -rf "$folder"
log=$(tools/build/conda.sh "$folder" "$list" 2>&1) || {
    echo "$log" | tail -n 20 >&2
    exit 1
}
ln -s "$folder"/bin/clang-[0-9]* "$folder/clang"
cp "$list" "$folder/installed"
