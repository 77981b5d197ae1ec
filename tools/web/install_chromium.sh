#!/bin/sh
# The browser tests use the system's Chromium. This installs Debian's if it may, and never fails:
# without a browser the other tests still run, and the browser tests say what to install.
set -u

[ -z "${PAZAR_CHROMIUM:-}" ] || exit 0
for name in chromium chromium-browser google-chrome; do
    ! command -v "$name" >/dev/null || exit 0
done

if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    echo "Installing Chromium for the browser tests"
    export DEBIAN_FRONTEND=noninteractive
    mkdir -p build
    { apt-get update && apt-get install --yes --no-install-recommends chromium fonts-liberation; } \
        >build/chromium.log 2>&1 && exit 0
    tail -n 5 build/chromium.log >&2
fi
echo "The browser tests need Chromium: install it (apt install chromium) or set PAZAR_CHROMIUM." >&2
