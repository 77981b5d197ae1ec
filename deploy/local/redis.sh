# shellcheck shell=bash
mkdir -p data/redis
exec redis-server config/redis.conf
