-- The 20 rounds that took a player the most CPU time.
SELECT round_id, entrant, version, cpu_ms, longest_move_ms, memory_kib, verdict
FROM results
WHERE tournament = :tournament AND cpu_ms IS NOT NULL
ORDER BY cpu_ms DESC
LIMIT 20
