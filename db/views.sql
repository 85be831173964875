-- The views, which are the database's public interface. They are recreated after every migration,
-- and need no SQLite extension. A migration may add a view or a column, but never rename or remove
-- one. Comments inside a CREATE statement are stored in the database.
--
-- Each join of a round to its pairing is stated both ways, so a filter on either can use an index.
-- Tied seats share the better rank, so one seat is first alone exactly when some seat has rank 2.

DROP VIEW IF EXISTS results;
CREATE VIEW results AS
SELECT p.tournament,
       t.game,
       p.id AS pairing,
       r.id AS round_id,
       r.id % 10000000000 / p.rotations AS case_index,
       r.seed,
       v.name AS entrant,
       v.number AS version,
       ov.name AS opponent,
       (s.position + r.id % 10000000000 % p.rotations) % p.seats AS seat,
       r.ranks >> 4 * ((s.position + r.id % 10000000000 % p.rotations) % p.seats) & 15 AS rank,
       CASE
         WHEN p.seats = 1 THEN NULL
         WHEN r.ranks >> 4 * ((s.position + r.id % 10000000000 % p.rotations) % p.seats) & 15 > 1
           THEN 'loss'
         WHEN instr(printf('%x', r.ranks), '2') THEN 'win'
         ELSE 'draw'
       END AS outcome,
       d.score,
       CASE d.verdict
         WHEN 1 THEN 'WA' WHEN 2 THEN 'TLE' WHEN 3 THEN 'MLE' WHEN 4 THEN 'RE'
         WHEN 5 THEN 'ILE' WHEN 6 THEN 'OLE' WHEN 7 THEN 'CE' ELSE 'OK'
       END AS verdict,
       d.reason,
       r.plies,
       d.cpu_ns / 1e6 AS cpu_ms,
       d.memory_kib,
       d.move_ns / 1e6 AS longest_move_ms,
       ov.number AS opponent_version,
       p.stage,
       p.settings,
       v.params,
       (SELECT name FROM case_name
        WHERE tournament = p.tournament AND case_index = r.id % 10000000000 / p.rotations)
         AS case_name
FROM pairing AS p
JOIN tournament AS t ON t.id = p.tournament
JOIN round AS r
  ON r.id >= p.id * 10000000000 AND r.id < (p.id + 1) * 10000000000 AND p.id = r.id / 10000000000
JOIN side AS s ON s.pairing = p.id
JOIN version AS v ON v.id = s.version
LEFT JOIN side AS o ON p.seats = 2 AND o.pairing = p.id AND o.position = 1 - s.position
LEFT JOIN version AS ov ON ov.id = o.version
LEFT JOIN seat_detail AS d
  ON d.id = r.id * 8 + (s.position + r.id % 10000000000 % p.rotations) % p.seats;

DROP VIEW IF EXISTS pairings;
CREATE VIEW pairings AS
SELECT p.tournament,
       p.id AS pairing,
       p.stage,
       p.settings,
       s.position,
       v.name AS entrant,
       v.number AS version,
       ov.name AS opponent,
       ov.number AS opponent_version,
       (SELECT ifnull(sum(amount), 0) FROM tally WHERE kind = 0 AND pairing = p.id) AS rounds,
       (SELECT ifnull(sum(amount), 0) FROM tally AS c
        WHERE kind = 0 AND pairing = p.id AND instr(printf('%x', CAST(key AS INTEGER)), '2')
          AND key >> 4 * ((s.position + c.position) % p.seats) & 15 = 1) AS wins,
       (SELECT ifnull(sum(amount), 0) FROM tally AS c
        WHERE kind = 0 AND pairing = p.id AND NOT instr(printf('%x', CAST(key AS INTEGER)), '2')
          AND key >> 4 * ((s.position + c.position) % p.seats) & 15 = 1 AND p.seats > 1) AS draws,
       (SELECT ifnull(sum(amount), 0) FROM tally AS c
        WHERE kind = 0 AND pairing = p.id
          AND key >> 4 * ((s.position + c.position) % p.seats) & 15 > 1) AS losses,
       (SELECT ifnull(sum(amount), 0) FROM tally
        WHERE kind = 2 AND pairing = p.id AND position = s.position) AS faults,
       (SELECT ifnull(sum(amount), 0) FROM tally
        WHERE kind = 3 AND pairing = p.id AND position = s.position) AS scored_rounds,
       (SELECT total(amount * key) FROM tally
        WHERE kind = 9 AND pairing = p.id AND position = s.position) AS total_score
FROM pairing AS p
JOIN side AS s ON s.pairing = p.id
JOIN version AS v ON v.id = s.version
LEFT JOIN side AS o ON p.seats = 2 AND o.pairing = p.id AND o.position = 1 - s.position
LEFT JOIN version AS ov ON ov.id = o.version;

DROP VIEW IF EXISTS standings;
CREATE VIEW standings AS
SELECT tournament,
       entrant,
       version,
       sum(rounds) AS rounds,
       sum(wins) AS wins,
       sum(draws) AS draws,
       sum(losses) AS losses,
       sum(faults) AS faults,
       total(total_score) / sum(scored_rounds) AS mean_score,
       max(params) AS params,
       max(failure) AS failure
FROM (SELECT tournament, entrant, version, rounds, wins, draws, losses, faults, scored_rounds,
             total_score, NULL AS params, NULL AS failure
      FROM pairings
      UNION ALL
      SELECT e.tournament, v.name, v.number, 0, 0, 0, 0, 0, 0, 0, v.params, e.failure
      FROM entry AS e JOIN version AS v ON v.id = e.version)
GROUP BY tournament, entrant, version;

DROP VIEW IF EXISTS faults;
CREATE VIEW faults AS
SELECT p.tournament,
       p.id AS pairing,
       d.id / 8 AS round_id,
       v.name AS entrant,
       v.number AS version,
       d.id % 8 AS seat,
       CASE d.verdict
         WHEN 1 THEN 'WA' WHEN 2 THEN 'TLE' WHEN 3 THEN 'MLE' WHEN 4 THEN 'RE'
         WHEN 5 THEN 'ILE' WHEN 6 THEN 'OLE' WHEN 7 THEN 'CE'
       END AS verdict,
       d.reason,
       d.forfeit_ply AS ply,
       nullif(d.signal, 0) AS signal,
       CAST(d.output AS TEXT) AS output,
       CAST(d.errors AS TEXT) AS stderr,
       CAST(d.dialogue AS TEXT) AS dialogue,
       (SELECT name FROM case_name
        WHERE tournament = p.tournament AND case_index = d.id / 8 % 10000000000 / p.rotations)
         AS case_name
FROM pairing AS p
CROSS JOIN seat_detail AS d INDEXED BY fault_by_round
  ON d.verdict > 0 AND d.id >= p.id * 80000000000 AND d.id < (p.id + 1) * 80000000000
CROSS JOIN side AS s
  ON s.pairing = p.id
  AND s.position = (d.id % 8 + p.seats - d.id / 8 % 10000000000 % p.rotations) % p.seats
JOIN version AS v ON v.id = s.version;

DROP VIEW IF EXISTS retries;
CREATE VIEW retries AS
SELECT p.tournament,
       p.id AS pairing,
       r.id / 8 AS round_id,
       r.id % 8 AS seat,
       v.name AS entrant,
       v.number AS version,
       r.retries
FROM seat_retry AS r
CROSS JOIN pairing AS p ON p.id = r.id / 80000000000
CROSS JOIN side AS s
  ON s.pairing = p.id
  AND s.position = (r.id % 8 + p.seats - r.id / 8 % 10000000000 % p.rotations) % p.seats
JOIN version AS v ON v.id = s.version;

DROP VIEW IF EXISTS metrics;
CREATE VIEW metrics AS
SELECT p.tournament,
       p.id AS pairing,
       m.round AS round_id,
       m.round % 10000000000 / p.rotations AS case_index,
       nullif(m.seat, -1) AS seat,
       v.name AS entrant,
       v.number AS version,
       m.name,
       m.value,
       (SELECT name FROM case_name
        WHERE tournament = p.tournament AND case_index = m.round % 10000000000 / p.rotations)
         AS case_name
FROM pairing AS p
JOIN metric AS m
  ON m.round >= p.id * 10000000000 AND m.round < (p.id + 1) * 10000000000
  AND p.id = m.round / 10000000000
LEFT JOIN side AS s
  ON m.seat >= 0 AND s.pairing = p.id
  AND s.position = (m.seat + p.seats - m.round % 10000000000 % p.rotations) % p.seats
LEFT JOIN version AS v ON v.id = s.version;

DROP VIEW IF EXISTS replays;
CREATE VIEW replays AS
SELECT p.tournament,
       p.id AS pairing,
       r.id AS round_id,
       r.id % 10000000000 / p.rotations AS case_index,
       r.seed,
       r.plies,
       r.replay,
       (SELECT name FROM case_name
        WHERE tournament = p.tournament AND case_index = r.id % 10000000000 / p.rotations)
         AS case_name
FROM pairing AS p
JOIN round AS r
  ON r.id >= p.id * 10000000000 AND r.id < (p.id + 1) * 10000000000 AND p.id = r.id / 10000000000;

DROP VIEW IF EXISTS round_files;
CREATE VIEW round_files AS
SELECT p.tournament,
       p.id AS pairing,
       f.round AS round_id,
       f.name,
       c.size,
       f.dropped,
       c.zstd
FROM pairing AS p
JOIN round_file AS f
  ON f.round >= p.id * 10000000000 AND f.round < (p.id + 1) * 10000000000
  AND p.id = f.round / 10000000000
JOIN file_content AS c ON c.hash = f.hash;

DROP VIEW IF EXISTS entries;
CREATE VIEW entries AS
SELECT e.tournament,
       v.name AS entrant,
       v.number AS version,
       e.in_roster,
       e.failure,
       e.limits,
       nullif(e.protocol, '') AS protocol,
       e.isolate,
       e.sandbox,
       nullif(e.guards, '') AS guards,
       nullif(d.student, '') AS student,
       nullif(d.student_id, '') AS student_id,
       ifnull(d.late, 0) AS late,
       ifnull(d.missing, 0) AS missing,
       d.pass_mark
FROM entry AS e
JOIN version AS v ON v.id = e.version
LEFT JOIN entry_detail AS d ON d.tournament = e.tournament AND d.version = e.version;

-- The pairings that lack rounds. If the file cannot tell how many are due, this takes a lower bound.
DROP VIEW IF EXISTS shortfalls;
CREATE VIEW shortfalls AS
WITH asked AS (
  -- The pairings of the last run. Others stay in the file when a roster or an opponent changes.
  SELECT t.id AS tournament, p.id AS pairing, p.rotations, t.batch, t.plan,
         min(CASE t.format WHEN 'ladder' THEN p.cases
                           ELSE (t.rounds + p.rotations - 1) / p.rotations END,
             CASE WHEN instr(t.plan, '"stop_rule":1') AND instr(t.plan, '"stop_version":2') THEN 1
                  WHEN instr(t.plan, '"only_test":') OR instr(t.plan, '"picked_cases":')
                    OR NOT instr(t.plan, '"stop_rule":0')
                  THEN t.batch ELSE p.cases END) AS cases,
         ifnull(CAST(substr(t.shard, instr(t.shard, '/') + 1) AS INTEGER), 1) AS shards,
         (SELECT ifnull(sum(amount), 0) FROM tally WHERE kind = 0 AND pairing = p.id) AS rounds,
         (SELECT CAST(max(high) AS INTEGER) + 1 FROM tally WHERE kind = 0 AND pairing = p.id)
           / p.rotations AS end_case
  FROM tournament AS t
  CROSS JOIN pairing AS p ON p.tournament = t.id
  WHERE (t.format = 'ladder' OR p.cases * p.rotations >= t.rounds)
    AND NOT EXISTS (
      SELECT 1 FROM side AS s
      CROSS JOIN entry AS e ON e.tournament = t.id AND e.version = s.version
      WHERE s.pairing = p.id
        AND (NOT e.in_roster OR e.failure IS NOT NULL
             OR s.position > 0 AND s.version <> t.opponent
                AND s.version NOT IN (SELECT version FROM opponent_pool WHERE tournament = t.id)))
),
shared AS (
  -- Shards take batches in turn. The last whole batch that is stored shows this shard's turn.
  SELECT *, rotations * (cases / (batch * shards) * batch + max(0, min(batch,
              cases % (batch * shards) - batch *
              CASE WHEN end_case % batch = 0 THEN (end_case / batch - 1) % shards
                   ELSE shards - 1 END))) AS share
  FROM asked
),
judged AS (
  -- Under a judge a fault ends its test and, without keep_going, the pairing.
  SELECT tournament, pairing, rounds,
         share - CASE WHEN instr(plan, '"keep_going":') THEN (
           SELECT ifnull(sum(CASE WHEN instr(plan, '"keep_going":false') THEN share
                                  ELSE batch - 1 - d.id / 8 % 10000000000 % batch END), 0)
           FROM seat_detail AS d INDEXED BY fault_by_round
           WHERE d.verdict > 0 AND d.id >= pairing * 80000000000
             AND d.id < (pairing + 1) * 80000000000) ELSE 0 END AS due
  FROM shared
)
SELECT tournament, pairing, rounds, due FROM judged WHERE rounds < due;

DROP VIEW IF EXISTS tournaments;
CREATE VIEW tournaments AS
SELECT t.id AS tournament,
       t.name,
       t.label,
       t.game,
       t.format,
       t.seed,
       CASE
         WHEN t.state = 'complete' THEN 'finished'
         WHEN t.state = 'finished'
           AND NOT EXISTS (SELECT 1 FROM shortfalls WHERE tournament = t.id) THEN 'finished'
         WHEN t.state = 'running' AND datetime('now') <
           (SELECT expires FROM heartbeat WHERE tournament = t.id) THEN 'running'
         ELSE 'interrupted'
       END AS state,
       t.shard,
       (SELECT count(*) FROM entry WHERE tournament = t.id) AS entrants,
       (SELECT ifnull(sum(c.amount), 0) FROM pairing AS p
        CROSS JOIN tally AS c ON c.kind = 0 AND c.pairing = p.id
        WHERE p.tournament = t.id) AS rounds,
       t.run_order = (SELECT max(run_order) FROM tournament) AS latest,
       t.created,
       t.last_run,
       t.game_version,
       t.batch,
       t.config_path,
       t.config
FROM tournament AS t;

DROP VIEW IF EXISTS versions;
CREATE VIEW versions AS
SELECT v.game,
       v.name AS entrant,
       v.number AS version,
       v.label,
       v.params,
       (SELECT count(*) FROM entry WHERE version = v.id) AS tournaments,
       v.files_kept,
       (SELECT ifnull(sum(length(bytes)), 0) FROM version_file JOIN content USING (hash)
        WHERE version = v.id) AS stored_bytes,
       v.source_chars,
       v.source_bytes,
       v.hash,
       v.created
FROM version AS v;

DROP VIEW IF EXISTS trials;
CREATE VIEW trials AS
SELECT r.tournament,
       t.entrant,
       r.number AS trial,
       r.generation,
       r.params,
       r.rival_params,
       r.rounds,
       r.cases,
       iif(t.unit = 'Elo', r.mean, NULL) AS share,
       iif(t.unit = 'Elo' OR r.faults >= r.cases, NULL, r.mean) AS score,
       r.faults,
       r.rival_faults,
       r.reason
FROM tuning_trial AS r
JOIN tuning AS t USING (tournament)
WHERE r.rounds IS NOT NULL;
