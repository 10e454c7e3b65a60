-- +goose Up
-- Times are milliseconds since 1970.

CREATE TABLE inbox (
    seq          BIGINT  GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    delivery     TEXT    NOT NULL UNIQUE,
    installation BIGINT  NOT NULL,
    repo         BIGINT  NOT NULL,
    kind         TEXT    NOT NULL,
    background   BIGINT  NOT NULL,
    event        TEXT    NOT NULL, -- emptied once it is done
    state        TEXT    NOT NULL DEFAULT 'pending', -- or paused, aside or done
    attempts     BIGINT  NOT NULL DEFAULT 0,
    failure      TEXT    NOT NULL DEFAULT '',
    received     BIGINT  NOT NULL,
    due          BIGINT  NOT NULL DEFAULT 0
);
CREATE INDEX inbox_by_repo ON inbox (repo, background, seq) WHERE state = 'pending';
CREATE INDEX inbox_by_state ON inbox (state, background, due);

CREATE TABLE leases (
    repo       BIGINT  PRIMARY KEY,
    token      TEXT    NOT NULL,
    state      TEXT    NOT NULL, -- offered, held or resting
    background BIGINT  NOT NULL,
    expires    BIGINT  NOT NULL
);

CREATE TABLE documents (
    repo BIGINT  NOT NULL,
    name TEXT    NOT NULL,
    body BYTEA   NOT NULL,
    PRIMARY KEY (repo, name)
);

CREATE TABLE repos (
    id             BIGINT  PRIMARY KEY,
    installation   BIGINT  NOT NULL,
    owner          TEXT    NOT NULL,
    name           TEXT    NOT NULL,
    default_branch TEXT    NOT NULL,
    archived       BOOLEAN NOT NULL,
    suspended      BOOLEAN NOT NULL
);

CREATE TABLE writes (
    installation BIGINT  NOT NULL,
    made         BIGINT  NOT NULL
);
CREATE INDEX writes_by_installation ON writes (installation, made);
