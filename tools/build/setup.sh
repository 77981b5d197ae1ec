#!/bin/sh
# Brings the dependencies in the given folder up to date, and prints nothing if they are.
# A stamp is a copy of the list that was installed, so checkouts can share one folder.
set -eu

deps=$1
env=$deps/env

fail() {
    echo "$1" >&2
    exit 1
}

install_packages() {
    tools/build/conda.sh "$env" environment.yml
}

install_python_tools() {
    "$env/bin/python" -I -m pip install --root-user-action=ignore --requirement requirements.txt
}

install_kafka() {
    JAVA_HOME=$env/lib/jvm tools/build/require.sh Maven 3.10 mvn --version || return
    # The system's certificates include those of a company's proxy, which Java's own do not.
    for store in /etc/ssl/certs/java/cacerts /etc/pki/java/cacerts; do
        [ ! -r "$store" ] || trust=-Djavax.net.ssl.trustStore=$store
    done
    rm -rf "$deps/kafka.new"
    JAVA_HOME=$env/lib/jvm MAVEN_OPTS="${trust:-} ${MAVEN_OPTS:-}" \
        mvn --batch-mode --file tools/build/kafka/pom.xml \
        -Dmaven.repo.local="$deps/maven" -DoutputDirectory="$deps/kafka.new" \
        -DincludeScope=runtime dependency:copy-dependencies &&
        rm -rf "$deps/kafka" && mv "$deps/kafka.new" "$deps/kafka"
}

# step LIST FUNCTION DESCRIPTION
step() {
    stamp=$deps/installed/$(basename "$1")
    cmp -s "$1" "$stamp" && return

    echo "Installing $3 into $deps"
    if ! "$2" >"$deps/setup.log" 2>&1; then
        tail -n 20 "$deps/setup.log" >&2
        fail "Could not install $3. The whole log is $deps/setup.log."
    fi
    cp "$1" "$stamp"
}

[ "$(uname -s)" = Linux ] || fail "Pazar builds on Linux. Elsewhere, use: docker compose up"
# shellcheck disable=SC2086 # CC may be several words, such as "ccache gcc".
tools/build/require.sh GCC 16 $CC --version

mkdir -p "$deps/installed" build
if command -v flock >/dev/null; then
    exec 9>"$deps/setup.lock"
    flock 9
fi

step environment.yml install_packages "the libraries and servers (a few minutes)"
step requirements.txt install_python_tools "the Python tools"
step tools/build/kafka/pom.xml install_kafka "Apache Kafka"

# The pazar tool finds the servers through this link.
[ "$(readlink build/deps)" = "$deps" ] || ln -sfn "$deps" build/deps
