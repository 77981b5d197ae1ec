# shellcheck shell=bash
# A master that was killed leaves its workers behind, in its process group, holding the ports.
master=$(cat run/gateway.pid 2>/dev/null || true)
if [ "${master:-0}" -gt 1 ] && [ ! -d "/proc/$master" ]; then
    kill -KILL -- "-$master" 2>/dev/null || true
fi

mkdir -p run/gateway
ln -sfn "$CHECKOUT/web" "$CHECKOUT/docs" "$CHECKOUT/build/openapi.json" \
    "$DEPS/env/etc/nginx/mime.types" run/gateway/
exec "$DEPS/env/sbin/nginx" -p ./ -e stderr -c config/gateway.conf
