-- A W3C traceparent, set as play ends if the worker has a collector. Judging and rating continue that trace.
ALTER TABLE matches ADD COLUMN trace TEXT;
