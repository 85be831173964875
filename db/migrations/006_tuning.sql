-- Format 6: adds the tables of `tourney tune`. A tuning belongs to a tournament, whose rounds are
-- its final test.

CREATE TABLE tuning (
  tournament   INTEGER PRIMARY KEY,
  entrant      TEXT NOT NULL,
  unit         TEXT NOT NULL,     -- of the effects: "Elo", "score" or "log score"
  budget       INTEGER NOT NULL,  -- in rounds; 0 if the last run had a time
  earlier_test INTEGER NOT NULL,  -- the rounds that tested the results of smaller budgets
  is_chosen    INTEGER NOT NULL   -- the trials are over, and the last step is the result
);

-- A generation's trials are written before they are played, with NULL rounds.
CREATE TABLE tuning_trial (
  tournament   INTEGER NOT NULL,
  number       INTEGER NOT NULL,
  generation   INTEGER NOT NULL,
  params       TEXT NOT NULL,  -- JSON
  rival_params TEXT,
  first_case   INTEGER NOT NULL,
  cases        INTEGER NOT NULL,
  rounds       INTEGER,
  mean         REAL,
  variance     REAL,
  faults       INTEGER,
  rival_faults INTEGER,
  reason       TEXT,           -- of the first fault
  PRIMARY KEY (tournament, number)
) WITHOUT ROWID;

-- The best estimate after each generation. Generation 0 is the start.
CREATE TABLE tuning_step (
  tournament INTEGER NOT NULL,
  generation INTEGER NOT NULL,
  rounds     INTEGER NOT NULL,  -- of all trials so far
  params     TEXT NOT NULL,     -- JSON
  PRIMARY KEY (tournament, generation)
) WITHOUT ROWID;

CREATE TABLE tuning_parameter (
  tournament INTEGER NOT NULL,
  place      INTEGER NOT NULL,
  name       TEXT NOT NULL,
  scale      TEXT NOT NULL,  -- "linear", "log" or "choices"
  matters    INTEGER NOT NULL,
  gain       REAL NOT NULL,  -- of its best value over its start
  error      REAL NOT NULL,
  PRIMARY KEY (tournament, place)
) WITHOUT ROWID;

-- How strength changes along one parameter, with the others at their best values.
CREATE TABLE tuning_effect (
  tournament INTEGER NOT NULL,
  parameter  INTEGER NOT NULL,  -- its place
  place      INTEGER NOT NULL,
  value      TEXT NOT NULL,
  change     REAL NOT NULL,
  error      REAL NOT NULL,
  PRIMARY KEY (tournament, parameter, place)
) WITHOUT ROWID;
