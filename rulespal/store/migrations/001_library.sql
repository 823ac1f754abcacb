-- Games, their documents, the files that those were read from, and covers.

CREATE TABLE games (
    slug TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    bundled INTEGER NOT NULL DEFAULT 0,
    revision TEXT NOT NULL,  -- random, and new whenever the title or a document changes
    added TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))
);

CREATE TABLE documents (
    game TEXT NOT NULL REFERENCES games (slug) ON DELETE CASCADE,
    id TEXT NOT NULL,  -- a game's first document is 'rules'
    position INTEGER NOT NULL,
    title TEXT NOT NULL,
    kind TEXT NOT NULL,
    about TEXT NOT NULL,
    digest TEXT NOT NULL,  -- SHA-256 of what it was read from
    sections BLOB NOT NULL,  -- JSON: a list of rulebook.Section
    PRIMARY KEY (game, id)
);

CREATE INDEX documents_by_digest ON documents (digest);

-- A document's files as the owner gave them: one, or a photo for each page.
CREATE TABLE originals (
    game TEXT NOT NULL,
    document TEXT NOT NULL,
    position INTEGER NOT NULL,
    name TEXT NOT NULL,
    format TEXT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (game, document, position),
    FOREIGN KEY (game, document) REFERENCES documents (game, id) ON DELETE CASCADE
);

-- Where a passage stands on the pages of its original.
CREATE TABLE marks (
    game TEXT NOT NULL,
    document TEXT NOT NULL,
    anchor TEXT NOT NULL,
    boxes BLOB NOT NULL,  -- JSON: [page, left, top, right, bottom] a line, as shares of the page
    PRIMARY KEY (game, document, anchor),
    FOREIGN KEY (game, document) REFERENCES documents (game, id) ON DELETE CASCADE
) WITHOUT ROWID;

CREATE TABLE covers (
    game TEXT PRIMARY KEY REFERENCES games (slug) ON DELETE CASCADE,
    chosen INTEGER NOT NULL,  -- 1 if the owner gave it, 0 if it is the first page
    jpeg BLOB NOT NULL
);
