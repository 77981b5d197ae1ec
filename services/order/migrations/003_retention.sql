ALTER TABLE orders ADD failed_at timestamptz;

CREATE INDEX orders_failed ON orders (failed_at) WHERE failed_at IS NOT NULL;
