-- What people have written to help a question find its passage. Ids are never reused.
CREATE TABLE notes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL REFERENCES games (slug) ON DELETE CASCADE,
    supplier TEXT NOT NULL CHECK (supplier IN ('bundled', 'llm', 'owner')),
    kind TEXT NOT NULL CHECK (kind IN ('asked_as', 'glossary', 'silent', 'sample')),
    subject TEXT NOT NULL,
    text TEXT NOT NULL,
    UNIQUE (game, supplier, kind, subject, text)
);

-- The digest of the notes.toml that a game's bundled notes came from.
CREATE TABLE note_files (
    game TEXT PRIMARY KEY REFERENCES games (slug) ON DELETE CASCADE,
    digest TEXT NOT NULL
);

-- A cache: any row may be deleted, and is made again when it is next needed.
CREATE TABLE vectors (
    game TEXT NOT NULL REFERENCES games (slug) ON DELETE CASCADE,
    digest TEXT NOT NULL,
    vector BLOB NOT NULL,
    tokens BLOB NOT NULL,
    PRIMARY KEY (game, digest)
);
