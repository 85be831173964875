-- The lowest, mean and highest value of each metric.
SELECT name, entrant, version, count(*) AS rounds, min(value) AS lowest, avg(value) AS mean,
       max(value) AS highest
FROM metrics
WHERE tournament = :tournament
GROUP BY name, entrant, version
