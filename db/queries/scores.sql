-- The lowest, mean and highest score of each entrant.
SELECT entrant, version, count(score) AS rounds, min(score) AS lowest, avg(score) AS mean,
       max(score) AS highest
FROM results
WHERE tournament = :tournament
GROUP BY entrant, version
