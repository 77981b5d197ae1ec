#!/bin/sh
# Installs a peer, `vendure` or `debezium`, into DEPS/peers from the registries that this machine
# is set up for. A stamp is a copy of the list that was installed.
set -eu

deps=$1
peer=$2
source=$PWD/tools/peers/$peer
target=$deps/peers/$peer

install_vendure() {
    tools/build/require.sh Node.js 26 node --version
    cp "$source/package.json" "$target"
    cd "$target"
    # Install scripts stay off: its native modules come prebuilt, and others only report installs.
    npm install --ignore-scripts --no-audit --no-fund --no-package-lock --no-update-notifier
}

install_debezium() {
    for store in /etc/ssl/certs/java/cacerts /etc/pki/java/cacerts; do
        [ ! -r "$store" ] || trust=-Djavax.net.ssl.trustStore=$store
    done
    JAVA_HOME=$deps/env/lib/jvm MAVEN_OPTS="${trust:-} ${MAVEN_OPTS:-}" \
        mvn --batch-mode --file "$source/pom.xml" \
        -Dmaven.repo.local="$deps/maven" -DoutputDirectory="$target/jars" \
        -DincludeScope=runtime dependency:copy-dependencies
}

case $peer in
vendure) list=$source/package.json ;;
debezium) list=$source/pom.xml ;;
*) echo "There is no peer named $peer." >&2 && exit 2 ;;
esac
cmp -s "$list" "$target/installed" && exit

echo "Installing $peer into $target; the log is $target.log"
rm -rf "$target"
mkdir -p "$target"
"install_$peer" >"$target.log" 2>&1
cp "$list" "$target/installed"
