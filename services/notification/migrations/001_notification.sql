CREATE TABLE notices (
    key     text COLLATE "C" PRIMARY KEY,
    version bigint NOT NULL,
    state   bytea NOT NULL
) WITH (fillfactor = 85);

CREATE TABLE webhook_registry (
    key     text COLLATE "C" PRIMARY KEY,
    version bigint NOT NULL,
    state   bytea NOT NULL
);

-- Both the queue and the log. Keys sort by the time of the event.
CREATE TABLE webhook_deliveries (
    key             text COLLATE "C" PRIMARY KEY,
    version         bigint NOT NULL,
    state           bytea NOT NULL,
    endpoint_id     text,
    order_id        text,
    status          text,
    created_at      timestamptz,
    next_attempt_at timestamptz
) WITH (autovacuum_vacuum_scale_factor = 0.02);

CREATE INDEX webhook_deliveries_due ON webhook_deliveries (endpoint_id, next_attempt_at)
    WHERE next_attempt_at IS NOT NULL;
CREATE INDEX webhook_deliveries_log ON webhook_deliveries (endpoint_id, key);
CREATE INDEX webhook_deliveries_age ON webhook_deliveries (created_at);
