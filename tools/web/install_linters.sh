#!/bin/sh
# Brings Node.js and the packages of package.json in the given folder up to date.
set -eu

folder=$1

lists() {
    cat tools/web/environment.yml tools/web/package.json
}

if ! lists | cmp -s - "$folder/installed"; then
    tool=$(command -v micromamba || command -v mamba || command -v conda) || {
        echo "Install micromamba (or mamba or conda) and put it on the PATH." >&2
        exit 1
    }
    echo "Installing the JavaScript linters into $folder"
    rm -rf "$folder"
    CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true \
        "$tool" env create --quiet --prefix "$folder" --file tools/web/environment.yml
    cp tools/web/package.json "$folder"
    PATH=$folder/bin:$PATH npm install --prefix "$folder" --loglevel=error --no-package-lock \
        --no-audit --no-fund --ignore-scripts
    lists >"$folder/installed"
fi

# ESLint looks for a configuration's imports beside it.
cp tools/web/eslint.config.js "$folder"
