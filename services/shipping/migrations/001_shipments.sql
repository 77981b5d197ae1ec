CREATE TABLE shipments (
    key      text COLLATE "C" PRIMARY KEY,
    version  bigint NOT NULL,
    state    bytea NOT NULL,
    status   text,
    label_id text COLLATE "C"
);

CREATE INDEX shipments_by_status ON shipments (status, key);

-- A tracking webhook names the carrier's own id. Tracking codes will not do: they are recycled.
CREATE INDEX shipments_by_label ON shipments (label_id) WHERE label_id IS NOT NULL;
