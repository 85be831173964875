// Writes and reads the columns that hold JSON. Reading throws InputError if a column is damaged.
#pragma once

#include <string>

#include "db/stored_types.hpp"

namespace tourney::db {

// A tournament's identity: the settings in which any change makes it another tournament. If
// `staged`, they include the roster, `rounds` and `stages`.
std::string encode_identity(const Tournament& tournament, bool staged,
                            const std::string& tuning = "");
// The keys in which two identities differ, such as "seed".
Strings identity_differences(const std::string& one, const std::string& other);

// A tournament's plan: the settings that may change between runs and have no column of their own.
std::string encode_plan(const StoredTournament& tournament);
// Fills in the fields that come from `tournament.identity` and `plan`.
void decode_tournament(const std::string& plan, StoredTournament& tournament);

std::string encode_limits(const Limits& limits);
Limits decode_limits(const std::string& text);

}  // namespace tourney::db
