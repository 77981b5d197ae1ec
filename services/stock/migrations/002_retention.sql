ALTER TABLE reservations ADD released_at timestamptz;

CREATE INDEX reservations_released ON reservations (released_at) WHERE released_at IS NOT NULL;
