-- What each seat has done that the log does not hold, as JSON. It moves into the match's closing at the end.
ALTER TABLE snapshots ADD COLUMN trails TEXT;

-- Each harness's latest check-up.
CREATE TABLE checkups (
    harness TEXT PRIMARY KEY REFERENCES harnesses (name),
    key_hash TEXT NOT NULL UNIQUE,
    progress TEXT NOT NULL
);
