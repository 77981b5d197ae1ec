-- A row is rewritten twice within moments. Spare room keeps those updates on its own page.
CREATE TABLE payments (
    key     text COLLATE "C" PRIMARY KEY,
    version bigint NOT NULL,
    state   bytea NOT NULL
) WITH (fillfactor = 85);
