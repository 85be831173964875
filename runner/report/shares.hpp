// What standings are made from: each pairing's totals, or its share of them in a slice.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "db/reader.hpp"
#include "report/slice.hpp"

namespace tourney {

struct PairingShare {
  const StoredPairing* pairing = nullptr;
  Seats counted = 0;     // the positions whose results belong to the group
  bool repeats = false;  // the pairing played one game over and over
  std::unique_ptr<PairingTotals> filtered;

  const PairingTotals& totals() const { return filtered ? *filtered : pairing->totals; }
};

struct ShareGroup {
  std::vector<PairingShare> shares;
  std::uint64_t rounds = 0;
};

std::map<GroupKey, ShareGroup> share_out(const Reader& reader,
                                         const std::vector<const StoredPairing*>& pairings,
                                         const Slice& slice);

}  // namespace tourney
