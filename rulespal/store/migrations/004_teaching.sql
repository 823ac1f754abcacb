-- What the owner has taught. The note holds the question and the passage that answers it.
CREATE TABLE lessons (
    note INTEGER PRIMARY KEY REFERENCES notes (id) ON DELETE CASCADE,
    quote TEXT NOT NULL  -- the passage as it read then, to show if it leaves the book
);

-- Messages for the owner to look at: the reply was unsure, or its table gave feedback.
CREATE TABLE open_questions (
    exchange INTEGER PRIMARY KEY REFERENCES exchanges (number) ON DELETE CASCADE,
    game TEXT NOT NULL,
    wording TEXT NOT NULL,  -- the message's bare words, by which repeats are counted as one
    unsure INTEGER NOT NULL,
    unhelpful INTEGER NOT NULL DEFAULT 0,
    picked TEXT,  -- JSON: a citation of the rule that the table says is the right one
    dismissed INTEGER NOT NULL DEFAULT 0,
    lesson INTEGER REFERENCES lessons (note) ON DELETE SET NULL
);
CREATE INDEX open_questions_by_wording ON open_questions (game, wording);
CREATE INDEX open_questions_by_lesson ON open_questions (lesson) WHERE lesson IS NOT NULL;

-- One row, shared by every worker. Days and seconds are counted from 1970, in UTC.
CREATE TABLE llm_use (
    day INTEGER NOT NULL,
    calls INTEGER NOT NULL,
    rests_until INTEGER NOT NULL  -- after a call that timed out, the endpoint is left alone until then
);
INSERT INTO llm_use VALUES (0, 0, 0);
