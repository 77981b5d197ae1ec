#!/bin/sh
# The browser tests use the system's Chromium. Without one, this unpacks Debian's and the libraries
# that it lacks into the given folder, which needs no root.
set -eu

folder=$1
apt=$PWD/tools/build/private_apt.sh

[ -z "${PAZAR_CHROMIUM:-}" ] && [ ! -x "$folder/chromium" ] || exit 0
for name in chromium chromium-browser google-chrome; do
    ! command -v "$name" >/dev/null || exit 0
done

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# The other tests run without a browser, and the browser tests are skipped by name.
give_up() {
    echo "The browser tests need Chromium: install it, or set PAZAR_CHROMIUM." >&2
    exit 0
}

command -v apt-get >/dev/null || give_up
echo "Installing Chromium into $folder"
"$apt" update || give_up
"$apt" install --download-only --no-install-recommends chromium fonts-liberation || give_up

mkdir -p "$folder"
for package in cache/archives/*.deb; do
    dpkg-deb --extract "$package" "$folder"
done
[ -x "$folder/usr/lib/chromium/chromium" ] || give_up

cat >"$folder/fonts.conf" <<'END'
<fontconfig>
  <dir prefix="relative">usr/share/fonts</dir>
  <dir>/usr/share/fonts</dir>
  <cachedir prefix="xdg">fontconfig</cachedir>
</fontconfig>
END
cat >"$folder/chromium" <<'END'
#!/bin/sh
here=$(dirname "$0")
LD_LIBRARY_PATH=$(find "$here" -name 'lib*.so*' -printf '%h\n' | sort -u | paste -sd:)
export LD_LIBRARY_PATH FONTCONFIG_FILE="$here/fonts.conf"
exec "$here/usr/lib/chromium/chromium" "$@"
END
chmod +x "$folder/chromium"
