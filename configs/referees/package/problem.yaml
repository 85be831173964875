problem_format_version: 2025-09
name: Guess the number
type: interactive
limits:
  time_limit: 2
