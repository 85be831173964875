-- Each faulted round, with its reason.
SELECT round_id, entrant, version, verdict, reason
FROM faults
WHERE tournament = :tournament
