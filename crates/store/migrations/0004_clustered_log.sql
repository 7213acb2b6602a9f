-- SQLite only.
-- A match's rows lie together, so that deleting them rewrites a few pages and not one for each. Orders wait meanwhile.
CREATE TABLE clustered_log (
    match_id TEXT NOT NULL,
    seq BIGINT NOT NULL,
    horizon BIGINT NOT NULL,
    entries TEXT NOT NULL,
    written_at BIGINT NOT NULL,
    PRIMARY KEY (match_id, seq)
) WITHOUT ROWID;
INSERT INTO clustered_log SELECT match_id, seq, horizon, entries, written_at FROM log;
DROP TABLE log;
ALTER TABLE clustered_log RENAME TO log;
