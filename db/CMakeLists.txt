# The schema, the ready-made queries, and the only C++ that speaks SQL.
