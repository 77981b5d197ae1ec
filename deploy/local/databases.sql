-- Each service gets a database and a role of one name, and no role can enter another's database.
SET client_min_messages = warning;
CREATE EXTENSION IF NOT EXISTS pg_stat_statements;
SET pg_stat_statements.track = 'none';
REVOKE ALL ON DATABASE postgres, template1 FROM PUBLIC;

CREATE TEMPORARY TABLE wanted (name text, password text);
@wanted@
SELECT format('CREATE ROLE %I LOGIN PASSWORD %L', name, password)
FROM wanted
WHERE name NOT IN (SELECT rolname FROM pg_roles) \gexec

SELECT format('CREATE DATABASE %I OWNER %I', name, name)
FROM wanted
WHERE name NOT IN (SELECT datname FROM pg_database) \gexec

SELECT format('REVOKE ALL ON DATABASE %I FROM PUBLIC', name)
FROM wanted \gexec
