problem_format_version: 2025-09
name: Say two
limits:
  time_limit: 10
