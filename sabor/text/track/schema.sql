-- The tracker database, format 1. Days are YYYY-MM-DD and times ISO 8601, both in UTC.

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE outlets (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);

CREATE TABLE feeds (
    id INTEGER PRIMARY KEY,
    url TEXT NOT NULL UNIQUE,
    outlet INTEGER NOT NULL REFERENCES outlets,
    home TEXT NOT NULL,  -- its host, where the user put it on their own network; else empty
    followed INTEGER NOT NULL DEFAULT 1,
    etag TEXT NOT NULL DEFAULT '',
    modified TEXT NOT NULL DEFAULT '',
    checked TEXT NOT NULL DEFAULT '',
    problem TEXT NOT NULL DEFAULT ''
);

-- Sites that asked for no requests before a time, in seconds since 1970.
CREATE TABLE rests (site TEXT PRIMARY KEY, until REAL NOT NULL);

CREATE TABLE articles (
    id INTEGER PRIMARY KEY,
    -- The link without scheme and campaign tags. Later entries with that link add more after a #.
    key TEXT NOT NULL UNIQUE,
    feed INTEGER NOT NULL REFERENCES feeds,
    outlet INTEGER NOT NULL REFERENCES outlets,
    guid TEXT NOT NULL,
    url TEXT NOT NULL,
    title TEXT NOT NULL,
    day TEXT NOT NULL,
    -- Whose text was tagged: the page's, the feed's, or none, in a copy of another article.
    state TEXT NOT NULL DEFAULT 'waiting' CHECK (state IN ('waiting', 'page', 'feed', 'copy')),
    words INTEGER NOT NULL DEFAULT 0,
    digest BLOB,  -- of the text
    tagger TEXT NOT NULL DEFAULT '',
    problem TEXT NOT NULL DEFAULT ''
);
CREATE INDEX articles_by_guid ON articles (feed, guid);
CREATE INDEX articles_by_digest ON articles (digest);
CREATE INDEX articles_by_day ON articles (day, outlet, words);

-- Articles that a feed has announced and that are still to be read.
CREATE TABLE queue (
    article INTEGER PRIMARY KEY REFERENCES articles,
    home TEXT NOT NULL,
    text TEXT NOT NULL,  -- the feed's own, for when the page cannot be had
    since TEXT NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE borrowings (
    id INTEGER PRIMARY KEY,
    article INTEGER NOT NULL REFERENCES articles,
    -- The article's day and outlet again, so that counts need one index and no join.
    day TEXT NOT NULL,
    outlet INTEGER NOT NULL REFERENCES outlets,
    word TEXT,  -- after corrections; NULL where the entry has been deleted
    source_language TEXT NOT NULL,
    tagged_word TEXT NOT NULL,
    tagged_language TEXT NOT NULL,
    probability REAL NOT NULL,
    context_before TEXT NOT NULL,
    text TEXT NOT NULL,
    context_after TEXT NOT NULL
);
CREATE INDEX borrowings_by_word ON borrowings (word, day, outlet, article, source_language);
CREATE INDEX borrowings_by_day ON borrowings (day, id, outlet, word);

-- Applied in order of id, to one entry or to all entries of a word, past and future.
CREATE TABLE corrections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    made TEXT NOT NULL,
    entry INTEGER REFERENCES borrowings,
    word TEXT,
    deletes INTEGER NOT NULL,
    new_word TEXT,
    new_language TEXT,
    CHECK ((entry IS NULL) <> (word IS NULL))
);
CREATE INDEX corrections_by_word ON corrections (word, id);
