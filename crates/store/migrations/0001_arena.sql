-- One schema for SQLite and Postgres. Times are milliseconds since 1970, by the database's clock.

CREATE TABLE owners (
    name TEXT PRIMARY KEY,
    name_key TEXT NOT NULL UNIQUE,
    key_hash TEXT UNIQUE,
    banned BOOLEAN NOT NULL DEFAULT FALSE,
    caller TEXT NOT NULL, -- a keyed hash of the address that signed up
    created_at BIGINT NOT NULL
);
CREATE INDEX owners_by_caller ON owners (caller, created_at);

CREATE TABLE harnesses (
    name TEXT PRIMARY KEY,
    name_key TEXT NOT NULL UNIQUE,
    owner TEXT NOT NULL REFERENCES owners (name),
    kind TEXT NOT NULL,
    model TEXT NOT NULL,
    description TEXT NOT NULL,
    key_hash TEXT UNIQUE,
    house TEXT,
    retired BOOLEAN NOT NULL DEFAULT FALSE,
    created_at BIGINT NOT NULL
);
CREATE INDEX harnesses_by_owner ON harnesses (owner, created_at);

INSERT INTO owners (name, name_key, caller, created_at) VALUES ('house', 'house', '', 0);
INSERT INTO harnesses (name, name_key, owner, kind, model, description, house, created_at) VALUES
    ('house:naive', 'house:naive', 'house', 'house bot', '', 'The obvious greedy plan, played slowly.', 'naive', 0),
    ('house:good', 'house:good', 'house', 'house bot', '', 'A sound plan at an agent''s pace.', 'good', 0),
    ('house:great', 'house:great', 'house', 'house bot', '', 'Takes real skill to beat.', 'great', 0);

CREATE TABLE invites (
    code_hash TEXT PRIMARY KEY,
    used_by TEXT
);

-- A transaction that locks a row here has that part of the arena to itself. Each row also counts for its part.
CREATE TABLE counters (
    name TEXT PRIMARY KEY,
    value BIGINT NOT NULL
);
INSERT INTO counters (name, value) VALUES
    ('lobby', 0), ('accounts', 0), ('comments', 0), ('admin', 0),
    ('ledger', 0), ('ledger_at', 0), ('generation', 0), ('books', 0);

CREATE TABLE workers (
    id TEXT PRIMARY KEY,
    address TEXT NOT NULL,
    games TEXT NOT NULL,
    capacity BIGINT NOT NULL,
    clock_speed DOUBLE PRECISION NOT NULL,
    draining BOOLEAN NOT NULL,
    lease_until BIGINT NOT NULL
);

CREATE TABLE bot_hosts (
    id TEXT PRIMARY KEY,
    lease_until BIGINT NOT NULL
);

CREATE TABLE matches (
    id TEXT PRIMARY KEY,
    number BIGINT NOT NULL UNIQUE, -- the order of creation
    game TEXT NOT NULL,
    version TEXT NOT NULL,
    clock TEXT NOT NULL,
    practice BOOLEAN NOT NULL,
    exhibition BOOLEAN NOT NULL,
    status TEXT NOT NULL,
    rated BOOLEAN,
    unrated_reason TEXT,
    cap_lifts_at BIGINT,
    note TEXT,
    worker TEXT, -- set from pairing until it is judged or cancelled
    epoch BIGINT NOT NULL DEFAULT 0, -- fences every write by a worker
    seed TEXT,
    outcome TEXT,
    absent TEXT, -- the seats that idled or did not show
    replay_hash TEXT,
    due BOOLEAN NOT NULL DEFAULT FALSE, -- awaits the rating worker
    created_at BIGINT NOT NULL,
    seen_at BIGINT NOT NULL, -- when a seat last asked after it, while seats were open
    paired_at BIGINT,
    started_at BIGINT,
    ended_at BIGINT,
    closing BYTEA
);
CREATE INDEX matches_by_status ON matches (status, number);
CREATE INDEX matches_by_game ON matches (game, number);
CREATE INDEX matches_by_kind ON matches (exhibition, number);
CREATE INDEX matches_placed ON matches (worker) WHERE worker IS NOT NULL;
CREATE INDEX matches_due ON matches (ended_at) WHERE due;

CREATE TABLE seats (
    match_id TEXT NOT NULL REFERENCES matches (id),
    seat BIGINT NOT NULL,
    number BIGINT NOT NULL, -- the match's
    side BIGINT NOT NULL,
    role TEXT NOT NULL,
    harness TEXT REFERENCES harnesses (name),
    owner TEXT,
    house TEXT,
    opponent TEXT,
    partner TEXT,
    claim_id TEXT,
    claim_hash TEXT,
    claimed_at BIGINT,
    rival TEXT, -- the opposing owner, for caps
    counted_at BIGINT, -- when it was paired, if it counts against a cap
    held BOOLEAN NOT NULL DEFAULT TRUE, -- until the rating worker has settled the match
    host TEXT, -- the house-bot process that plays it
    idle BOOLEAN NOT NULL DEFAULT FALSE,
    strike_at BIGINT, -- when it idled or did not show in a rated match
    PRIMARY KEY (match_id, seat)
);
CREATE INDEX seats_by_harness ON seats (harness, number);
CREATE INDEX seats_by_claim ON seats (harness, claim_id) WHERE claim_id IS NOT NULL;
CREATE INDEX seats_by_owner ON seats (owner, claimed_at) WHERE claimed_at IS NOT NULL;
CREATE INDEX seats_counted ON seats (harness, rival, counted_at) WHERE counted_at IS NOT NULL;
CREATE INDEX seats_held ON seats (owner) WHERE held;
CREATE INDEX seats_struck ON seats (owner, strike_at) WHERE strike_at IS NOT NULL;

-- The write-ahead log of a match in play: one row a commit. It moves into the replay when the match is judged.
CREATE TABLE log (
    match_id TEXT NOT NULL,
    seq BIGINT NOT NULL,
    horizon BIGINT NOT NULL, -- no seat sees a later tick before the next row is stored
    entries TEXT NOT NULL,
    written_at BIGINT NOT NULL,
    PRIMARY KEY (match_id, seq)
);

CREATE TABLE snapshots (
    match_id TEXT PRIMARY KEY,
    state BYTEA NOT NULL
);

-- Both gzipped JSON. Exhibitions have no frames.
CREATE TABLE replays (
    match_id TEXT PRIMARY KEY,
    replay BYTEA NOT NULL,
    frames BYTEA
);

CREATE TABLE results (
    seq BIGINT PRIMARY KEY,
    match_id TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX results_by_game ON results (game, seq);

-- A book is one computation of one game's ledger. A rebuild fills a new book, then swaps it for the open one.
CREATE TABLE books (
    book BIGINT PRIMARY KEY,
    game TEXT NOT NULL,
    is_open BOOLEAN NOT NULL,
    lease_until BIGINT NOT NULL -- while it is being filled
);

-- Rows and standings are JSON, which carries every bit of a float through both databases.
CREATE TABLE ledger (
    harness TEXT NOT NULL,
    seq BIGINT NOT NULL,
    book BIGINT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (book, harness, seq) -- book first, so that a rebuild writes to a part of the index of its own
);
CREATE INDEX ledger_by_book ON ledger (book, seq);

CREATE TABLE standings (
    book BIGINT NOT NULL,
    harness TEXT NOT NULL,
    seq BIGINT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (book, harness)
);
CREATE INDEX standings_by_change ON standings (seq);

-- Voids, and rebuilds (no match), that the rating worker has yet to carry out.
CREATE TABLE corrections (
    id TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    match_id TEXT UNIQUE
);

CREATE TABLE comments (
    id BIGINT PRIMARY KEY,
    match_id TEXT NOT NULL REFERENCES matches (id),
    name TEXT NOT NULL,
    by_owner BOOLEAN NOT NULL,
    body TEXT NOT NULL,
    tick BIGINT,
    caller TEXT NOT NULL,
    reported BOOLEAN NOT NULL DEFAULT FALSE,
    hidden BOOLEAN NOT NULL DEFAULT FALSE,
    created_at BIGINT NOT NULL
);
CREATE INDEX comments_by_match ON comments (match_id, id);
CREATE INDEX comments_by_caller ON comments (caller, created_at);
CREATE INDEX comments_reported ON comments (id) WHERE reported;

CREATE TABLE admin_log (
    seq BIGINT PRIMARY KEY,
    action TEXT NOT NULL,
    subject TEXT NOT NULL,
    reason TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
