# shellcheck shell=sh
# Gives each service its database and role. The one argument is the psql to use.
export PGPASSWORD='@password@'
exec "$1" --no-psqlrc --quiet --set=ON_ERROR_STOP=1 --host='@postgres_host@' \
    --port='@postgres_port@' --username=postgres --dbname=postgres --file=config/databases.sql
