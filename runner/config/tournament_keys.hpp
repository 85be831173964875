// Reads a config's top-level keys, and its tables [limits], [stop] and [cluster].
#pragma once

#include <string>

#include "config/document.hpp"
#include "core/tournament.hpp"

namespace tourney::config {

inline constexpr std::uint64_t max_batch_size = 1'000'000;
inline constexpr int max_anchor_elo = 100'000;  // on either side of 0

// Refuses a key that has no meaning in this format.
void check_format_keys(const Node& root, const std::string& format, bool has_stages);
// Reads the name, rounds, batch, stages, pin, cores and kill_retries, [stop] and [cluster].
void read_tournament_keys(const Document& document, Tournament& tournament);
// The keys of [game] that every game has: objective, strict and score_range.
Strings with_scoring_keys(Strings keys);
Scoring read_scoring(const Node& game);
// `table` is null if there is none.
Limits read_limits(const Node* table);

}  // namespace tourney::config
