-- A worker's latest matches are counted without its earlier ones.
DROP INDEX matches_placed;
CREATE INDEX matches_placed ON matches (worker, paired_at) WHERE worker IS NOT NULL;
