-- How each entrant does from each seat.
SELECT entrant, version, seat, count(*) AS rounds, sum(outcome IS 'win') AS wins,
       sum(outcome IS 'draw') AS draws, sum(outcome IS 'loss') AS losses, avg(score) AS mean_score
FROM results
WHERE tournament = :tournament
GROUP BY entrant, version, seat
