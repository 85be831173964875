#include "core/replay.hpp"

#include <gtest/gtest.h>

#include <tourney/values.hpp>

namespace tourney {
namespace {

// The format's definition, one bit at a time.
std::string packed_naively(const std::vector<std::uint64_t>& moves, unsigned bits) {
  std::string bytes((moves.size() * bits + 7) / 8, '\0');
  for (std::size_t at = 0; at < moves.size() * bits; ++at) {
    bytes[at / 8] |= static_cast<char>((moves[at / bits] >> (at % bits) & 1U) << (at % 8));
  }
  return bytes;
}

TEST(AReplay, HoldsItsMovesLowestBitFirstAtEveryWidthAndLength) {
  sdk::Random random(1);
  for (unsigned bits = 1; bits <= 64; ++bits) {
    std::vector<std::uint64_t> moves;
    for (std::uint32_t plies = 0; plies <= 70; ++plies) {
      std::string packed = "earlier";
      pack_moves(moves, bits, packed);
      ASSERT_EQ(packed, "earlier" + packed_naively(moves, bits)) << plies << " of " << bits;
      ASSERT_EQ(unpack_moves(packed.substr(7), bits, plies), moves);
      moves.push_back(random.next() >> (64 - bits));
    }
  }
}

}  // namespace
}  // namespace tourney
