-- +goose Up
-- Times are milliseconds since 1970.

CREATE TABLE inbox (
    seq          INTEGER PRIMARY KEY AUTOINCREMENT,
    delivery     TEXT    NOT NULL UNIQUE,
    installation INTEGER NOT NULL,
    repo         INTEGER NOT NULL,
    kind         TEXT    NOT NULL,
    background   INTEGER NOT NULL,
    event        TEXT    NOT NULL, -- emptied once it is done
    state        TEXT    NOT NULL DEFAULT 'pending', -- or paused, aside or done
    attempts     INTEGER NOT NULL DEFAULT 0,
    failure      TEXT    NOT NULL DEFAULT '',
    received     INTEGER NOT NULL,
    due          INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX inbox_by_repo ON inbox (repo, background, seq) WHERE state = 'pending';
CREATE INDEX inbox_by_state ON inbox (state, background, due);

CREATE TABLE leases (
    repo       INTEGER PRIMARY KEY,
    token      TEXT    NOT NULL,
    state      TEXT    NOT NULL, -- offered, held or resting
    background INTEGER NOT NULL,
    expires    INTEGER NOT NULL
);

CREATE TABLE documents (
    repo INTEGER NOT NULL,
    name TEXT    NOT NULL,
    body BLOB    NOT NULL,
    PRIMARY KEY (repo, name)
);

CREATE TABLE repos (
    id             INTEGER PRIMARY KEY,
    installation   INTEGER NOT NULL,
    owner          TEXT    NOT NULL,
    name           TEXT    NOT NULL,
    default_branch TEXT    NOT NULL,
    archived       BOOLEAN NOT NULL,
    suspended      BOOLEAN NOT NULL
);

CREATE TABLE writes (
    installation INTEGER NOT NULL,
    made         INTEGER NOT NULL
);
CREATE INDEX writes_by_installation ON writes (installation, made);
