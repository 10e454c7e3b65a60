-- +goose Up
-- What a language model is asked, and what it answered. A digest identifies a
-- question as put to one model.

CREATE TABLE model_questions (
    repo         BIGINT  NOT NULL,
    digest       TEXT    NOT NULL,
    model        TEXT    NOT NULL,
    instructions BYTEA   NOT NULL,
    body         BYTEA   NOT NULL,
    reply_schema BYTEA   NOT NULL,
    token        TEXT    NOT NULL DEFAULT '', -- of the call that is under way,
    expires      BIGINT  NOT NULL DEFAULT 0,  -- and when it is taken for dead
    PRIMARY KEY (repo, digest)
);

-- One row for each question that an event waits for, or that failed for it.
CREATE TABLE model_waits (
    delivery     TEXT    NOT NULL,
    digest       TEXT    NOT NULL,
    repo         BIGINT  NOT NULL,
    installation BIGINT  NOT NULL,
    background   BIGINT  NOT NULL,
    place        BIGINT  NOT NULL, -- among the questions that were asked with it
    deadline     BIGINT  NOT NULL,
    failure      TEXT    NOT NULL DEFAULT '',
    stop         BOOLEAN NOT NULL DEFAULT FALSE,
    PRIMARY KEY (delivery, digest)
);
CREATE INDEX model_waits_by_question ON model_waits (repo, digest);

CREATE TABLE model_replies (
    repo   BIGINT  NOT NULL,
    digest TEXT    NOT NULL,
    body   BYTEA   NOT NULL,
    made   BIGINT  NOT NULL,
    PRIMARY KEY (repo, digest)
);
CREATE INDEX model_replies_by_age ON model_replies (made);

CREATE TABLE model_calls (
    day          BIGINT  NOT NULL, -- its start, in UTC
    installation BIGINT  NOT NULL,
    calls        BIGINT  NOT NULL,
    PRIMARY KEY (day, installation)
);
