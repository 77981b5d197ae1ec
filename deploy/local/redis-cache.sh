# shellcheck shell=bash
mkdir -p data/redis-cache
exec redis-server config/redis-cache.conf
