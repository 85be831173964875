-- Each entrant's totals.
SELECT entrant, version, rounds, wins, draws, losses, faults, mean_score
FROM standings
WHERE tournament = :tournament
ORDER BY (wins + draws / 2.0) / rounds DESC, entrant, version
