#include "core/hash.hpp"

#include <gtest/gtest.h>

#include "core/files.hpp"

namespace tourney {
namespace {

TEST(HashOfFile, SeesEachRewriteOfALargeFile) {
  const TemporaryFolder folder;
  const std::string path = folder.path() + "/engine";
  for (const char letter : {'a', 'b', 'a'}) {
    const std::string bytes(2 << 20, letter);
    write_file(path, bytes);
    EXPECT_EQ(hash_of_file(path), hash_of(bytes));
  }
}

// Installed programs are large and old enough for their hashes to be remembered.
TEST(HashOfFile, FollowsALinkThatIsTurnedToAnotherOldFile) {
  const TemporaryFolder folder;
  const std::string link = folder.path() + "/engine";
  for (const char* program : {OLD_PROGRAM, OLD_PROGRAM, OTHER_OLD_PROGRAM, OLD_PROGRAM}) {
    fs::remove(link);
    fs::create_symlink(program, link);
    EXPECT_EQ(hash_of_file(link), hash_of(read_file(program)));
  }
}

}  // namespace
}  // namespace tourney
