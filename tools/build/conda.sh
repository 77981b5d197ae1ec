#!/bin/sh
# conda.sh FOLDER LIST [FINAL_FOLDER]
# Makes or updates the conda environment in FOLDER from an environment.yml. Packages hold their own
# path, so one that will be moved must be told its FINAL_FOLDER.
set -eu

folder=$1
list=$2
final=${3:-$folder}

fail() {
    echo "$1" >&2
    exit 1
}

tool=$(command -v micromamba || command -v mamba || command -v conda) ||
    fail "Install micromamba (or mamba or conda) and put it on the PATH."
export CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true

if [ "$final" != "$folder" ]; then
    "$tool" env create --help | grep -q relocate-prefix ||
        fail "$tool cannot stage an environment for another folder. Install micromamba."
    rm -rf "$folder"
    exec "$tool" env create --prefix "$folder" --relocate-prefix "$final" --file "$list"
elif [ ! -d "$folder/conda-meta" ]; then
    exec "$tool" env create --prefix "$folder" --file "$list"
elif [ "${tool##*/}" = micromamba ]; then
    exec "$tool" install --prefix "$folder" --file "$list"
else
    exec "$tool" env update --prefix "$folder" --file "$list"
fi
