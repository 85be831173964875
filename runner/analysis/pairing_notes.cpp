#include "analysis/pairing_notes.hpp"

#include <fmt/format.h>

#include "analysis/short_list.hpp"
#include "core/text.hpp"

namespace tourney::analysis {

void PairingNotes::add(const SlicedPairing& sliced) {
  const std::vector<std::int64_t>& versions = sliced.pairing->versions;
  const bool fixed = versions.size() > 1 && sliced.pairing->rotations == 1;
  ++pairings_;
  unswapped_ += fixed;
  for (const std::int64_t version : versions) {
    Seats& seats = seats_[roster_.index_of(version)];
    const bool is_first = fixed && version == versions[0];
    seats = is_first && seats != Seats::others ? Seats::only_first : Seats::others;
  }
  if (sliced.repeats_one_game && ++repeating_ <= max_short_list_names) {
    first_repeating_.push_back(
        join(transformed(versions, [&](auto id) { return roster_.name_of(id); }), " against "));
  }
}

Strings PairingNotes::notes() const {
  Strings notes;
  if (repeating_ > 0) {
    notes.push_back(
        fmt::format("Every seed gave the same game, so no confidence is claimed for: {}.",
                    short_list(first_repeating_, "and", repeating_ - first_repeating_.size())));
  }
  if (unswapped_ == 0) return notes;
  Strings firsts;
  for (std::size_t i = 0; i < seats_.size(); ++i) {
    if (seats_[i] == Seats::only_first) firsts.push_back(roster_.name_of(roster_.id_at(i)));
  }
  notes.push_back(
      fmt::format("Seats were not swapped{}, so a seat's advantage is part of the results{}.",
                  unswapped_ < pairings_ ? " in " + plural(unswapped_, "pairing") : "",
                  firsts.empty() ? "" : ": " + short_list(firsts) + " played only the first seat"));
  return notes;
}

}  // namespace tourney::analysis
