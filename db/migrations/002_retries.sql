-- How often a round was played again because the seat's player was killed. Most seats have no row.
CREATE TABLE seat_retry (
  id      INTEGER PRIMARY KEY,  -- as in seat_detail
  retries INTEGER NOT NULL
);
