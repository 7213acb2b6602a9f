-- A process that freezes inside a transaction must not keep the lobby or the ledger locked.
SET idle_in_transaction_session_timeout = '2s';

-- A statement that its caller gave up on would go on waiting for its lock, in a connection that no pool counts any more.
DO $$ BEGIN
    SET client_connection_check_interval = '1s';
EXCEPTION WHEN undefined_object OR invalid_parameter_value THEN
    NULL; -- before Postgres 14, or on Windows
END $$;

-- Transactions take turns by waiting for a row. At a stricter level, the one that waited would fail.
SET default_transaction_isolation = 'read committed';

-- Around a failover the name can still lead to a standby, and the pool would keep that connection for half an hour.
DO $$ BEGIN
    IF current_setting('transaction_read_only') = 'on' THEN
        RAISE 'this Postgres is read-only, and the arena needs the primary';
    END IF;
END $$
