#!/bin/sh
# Brings Node.js and the packages of package.json in the given folder up to date.
set -eu

folder=$1

lists() {
    cat tools/web/environment.yml tools/web/package.json
}

if ! lists | cmp -s - "$folder/installed"; then
    echo "Installing the JavaScript linters into $folder"
    rm -rf "$folder"
    tools/build/conda.sh "$folder" tools/web/environment.yml >/dev/null
    cp tools/web/package.json "$folder"
    PATH=$folder/bin:$PATH npm install --prefix "$folder" --loglevel=error --no-package-lock \
        --no-audit --no-fund --ignore-scripts
    lists >"$folder/installed"
fi

# ESLint looks for a configuration's imports beside it.
cp tools/web/eslint.config.js "$folder"
