// The assignments that are out on the cluster together.
#pragma once

#include <deque>
#include <map>
#include <vector>

#include "cluster/parcel.hpp"
#include "cluster/settings.hpp"
#include "cluster/shelf.hpp"
#include "engine/work.hpp"

namespace tourney {

// An assignment, as it is sent out.
struct Piece {
  Assignment assignment;
  std::string key;
  Clock::time_point sent{};
  unsigned failures = 0;
  bool in_task = false;
  bool stored = false;
};

class Waves {
 public:
  Waves(const Tournament& tournament, const ClusterSettings& settings, Work& work);

  // Replaces a wave that is over. Pointers to its pieces then dangle.
  void begin_next();
  bool over() const { return lanes_.empty(); }
  // Gives the ledger whatever is next in its pairing and on the shelf.
  void store_from(Shelf& shelf);
  // Still wanted, and neither played nor being played.
  bool is_missing(const Piece& piece, const Shelf& shelf) const;
  std::vector<Piece*> missing(const Shelf& shelf);
  Parcel parcel_of(const Piece& piece) const;

 private:
  Work& work_;
  const ClusterSettings& settings_;
  std::string versions_;
  std::uint64_t portion_ = 1;  // batches in a piece, at most
  std::uint64_t budget_ = 0;   // batches in the next wave, at most
  std::deque<Piece> pieces_;
  std::map<std::size_t, std::deque<Piece*>> lanes_;  // by pairing: not yet stored, in order
};

}  // namespace tourney
