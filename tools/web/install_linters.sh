#!/bin/sh
# Brings the packages of package.json in the given folder up to date.
set -eu

folder=$1

if ! cmp -s tools/web/package.json "$folder/installed"; then
    tools/build/require.sh Node.js 26 node --version
    echo "Installing the JavaScript linters into $folder"
    rm -rf "$folder"
    mkdir -p "$folder"
    cp tools/web/package.json "$folder"
    npm install --prefix "$folder" --loglevel=error --no-package-lock --no-audit --no-fund \
        --ignore-scripts
    cp tools/web/package.json "$folder/installed"
fi

# ESLint looks for a configuration's imports beside it.
cp tools/web/eslint.config.js "$folder"
