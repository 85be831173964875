-- Each round that an entrant lost, and to whom.
SELECT round_id, entrant, version, opponent, seat, verdict, plies
FROM results
WHERE tournament = :tournament AND outcome = 'loss'
