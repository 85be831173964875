-- The 20 rounds with the most moves.
SELECT round_id, entrant, opponent, outcome, plies
FROM results
WHERE tournament = :tournament AND seat = 0
ORDER BY plies DESC, round_id
LIMIT 20
