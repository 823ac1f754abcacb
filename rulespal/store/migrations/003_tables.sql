-- One row. The secret signs the cookies of browsers that have given the token or the passphrase.
CREATE TABLE site (secret BLOB NOT NULL);
INSERT INTO site (secret) VALUES (randomblob(32));

-- A table is one conversation about one game. Its id is a secret: whoever has it can write.
-- Times are seconds since 1970.
CREATE TABLE tables (
    id TEXT PRIMARY KEY,
    game TEXT NOT NULL REFERENCES games (slug) ON DELETE CASCADE,
    revision INTEGER NOT NULL DEFAULT 0,  -- goes up with every change, for the phones that watch
    updated INTEGER NOT NULL
);
CREATE INDEX tables_by_game ON tables (game, updated);

-- One writer at a table: the player who is "me" in that writer's messages.
CREATE TABLE seats (
    table_id TEXT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;

-- A message and its reply. `id` may be shared: it lets anyone read this exchange and no more.
CREATE TABLE exchanges (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    table_id TEXT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    message TEXT NOT NULL,
    kind TEXT NOT NULL,  -- the reply's
    reply TEXT NOT NULL,  -- JSON, without the table's id
    thread TEXT,  -- JSON, where the referee replied: what this seat's follow-up would edit
    created INTEGER NOT NULL
);
CREATE INDEX exchanges_by_table ON exchanges (table_id, number);

-- The latest row is a table's score sheet; the earlier ones are what "undo" goes back to.
CREATE TABLE sheets (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id TEXT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    sheet TEXT NOT NULL  -- JSON
);
CREATE INDEX sheets_by_table ON sheets (table_id, number);

CREATE TABLE house_rules (
    table_id TEXT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    point TEXT NOT NULL,
    reading TEXT NOT NULL,
    PRIMARY KEY (table_id, point)
) WITHOUT ROWID;

-- The expansions that a table is playing without.
CREATE TABLE documents_left_out (
    table_id TEXT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    document TEXT NOT NULL,
    PRIMARY KEY (table_id, document)
) WITHOUT ROWID;
