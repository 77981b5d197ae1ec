#!/bin/sh
# install.sh everything|files|nothing
# Leaves that much of Pazar in $DESTDIR$PREFIX. An installation is laid out as a built checkout
# without its sources, so the programs find their files in the same way in both.
set -eu
umask 022

root=${PREFIX%/}/lib/pazar
staged=$DESTDIR$root
link=$DESTDIR${PREFIX%/}/bin

fail() {
    echo "$1" >&2
    exit 1
}

check_destination() {
    # The path goes into the linker's options and the scripts of conda's packages.
    case $PREFIX in
    [!/]* | *[!A-Za-z0-9/._+@-]* | "")
        fail "PREFIX must be an absolute path of letters, digits and . _ + @ -, not \"$PREFIX\"."
        ;;
    esac
    [ ! -e "$staged/Makefile" ] || fail "$staged holds sources. Choose another PREFIX."
    # Both installing and uninstalling delete there, and /var/lib/pazar, say, may well be a home.
    [ ! -e "$staged/state.ini" ] || fail "$staged holds a shop's data. Choose another PREFIX."
    [ -d "$staged/build" ] || [ -z "$(ls -A "$staged" 2>/dev/null)" ] ||
        fail "$staged is not an installation of Pazar. Choose another PREFIX."
}

make_folders() {
    mkdir -p "$staged/build" "$link" 2>/dev/null || true
    if [ ! -w "$staged/build" ] || [ ! -w "$link" ]; then
        fail "Cannot write to $DESTDIR$PREFIX. Try: make install PREFIX=\$HOME/.local"
    fi
}

install_dependencies() {
    # Of the tools at the end of the list it needs only Python, for supervisor.
    sed -E '/# Build, tests/,${/- (pip|python)(=|$)/!d}' environment.yml >"$work/environment.yml"
    env=$(realpath -m "$staged/build/deps/env")
    tools/build/conda.sh "$env" "$work/environment.yml" ${DESTDIR:+"$root/build/deps/env"} &&
        "$env/bin/python" -I -m pip install --root-user-action=ignore --no-compile \
            "$(grep '^supervisor==' requirements.txt)" &&
        rm -rf "$staged/build/deps/kafka" && cp -R build/deps/kafka "$staged/build/deps/"
}

# They are linked again so that they look for the installation's libraries, wherever they are copied.
install_programs() {
    make --silent QUIET=1 PROGRAMS="$work/bin" LIBRARIES="$root/build/deps/env/lib" programs
    rm -rf "$staged/build/bin"
    cp -R "$work/bin" "$staged/build/"
    ln -sf ../lib/pazar/build/bin/pazar "$link/"
}

install_data() {
    (cd "$staged" && rm -rf deploy docs services web)
    cp -R --parents --no-preserve=mode build/openapi.json deploy docs web ./*.md \
        services/*/manifest.ini services/*/README.md "$staged/"
}

check_destination
if [ "$1" = nothing ]; then
    rm -rf "$staged" "$link/pazar"
    exit
fi

make_folders
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

if [ "$1" = everything ]; then
    echo "Installing the libraries and servers into $staged"
    install_dependencies >"$work/log" 2>&1 ||
        fail "$(tail -n 20 "$work/log" && echo "Could not install the libraries and servers.")"
fi
install_programs
install_data
echo "Installed $link/pazar"
