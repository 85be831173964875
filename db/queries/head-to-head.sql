-- Wins, draws and losses against each opponent.
SELECT entrant, version, opponent, opponent_version, sum(rounds) AS rounds, sum(wins) AS wins,
       sum(draws) AS draws, sum(losses) AS losses
FROM pairings
WHERE tournament = :tournament
GROUP BY entrant, version, opponent, opponent_version
