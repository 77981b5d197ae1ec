# shellcheck shell=bash
# Redis would read a file's whole path as a pattern, and start with no settings if none matched.
mkdir -p data/redis-cache
exec redis-server - <config/redis-cache.conf
