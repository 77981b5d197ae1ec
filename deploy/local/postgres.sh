# shellcheck shell=bash disable=SC2154
mkdir -p data/postgres
cp config/postgresql.conf data/postgres/pazar.conf
leave_root data/postgres

# The cluster gets its name only when it is whole, so an interrupted first start does no harm.
cd data/postgres || exit
if [ ! -d cluster ]; then
    rm -rf unfinished
    echo '@password@' >password
    chown --reference=. password
    # Every commit waits while a new segment of the log is filled with zeros, so they are small.
    "${unprivileged[@]}" initdb --pgdata=unfinished --username=postgres --pwfile=password \
        --auth=scram-sha-256 --encoding=UTF8 --locale=C --locale-provider=builtin \
        --builtin-locale=C.UTF-8 --wal-segsize=2 --no-instructions
    echo "include '../pazar.conf'" >>unfinished/postgresql.conf
    # For the other containers. Under `pazar up` it listens only on loopback.
    echo "host all all samenet scram-sha-256" >>unfinished/pg_hba.conf
    rm password
    mv unfinished cluster
fi

exec "${unprivileged[@]}" postgres -D cluster
