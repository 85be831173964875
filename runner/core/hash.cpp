#include "core/hash.hpp"

#include <sodium.h>

#include <array>
#include <chrono>
#include <fstream>
#include <map>
#include <utility>

#include "core/disk.hpp"
#include "core/errors.hpp"
#include "core/seeds.hpp"

namespace tourney::inline core {
namespace {

class Hasher {
 public:
  Hasher() {
    if (sodium_init() < 0) throw Failure("cannot start libsodium");
    crypto_generichash_blake2b_init(&state_, nullptr, 0, sizeof(SeedKey));
  }
  void add(std::string_view bytes) {
    crypto_generichash_blake2b_update(&state_, reinterpret_cast<const unsigned char*>(bytes.data()),
                                      bytes.size());
  }
  std::string finish() {
    SeedKey digest{};
    crypto_generichash_blake2b_final(&state_, digest.data(), digest.size());
    return to_hex(digest);
  }

 private:
  crypto_generichash_blake2b_state state_{};
};

std::string read_and_hash(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  Hasher hasher;
  std::array<char, 65536> piece;
  while (file.read(piece.data(), piece.size()).gcount() > 0) {
    hasher.add({piece.data(), static_cast<std::size_t>(file.gcount())});
  }
  if (!file.eof()) throw_file_error(path, "read");
  return hasher.finish();
}

// File times are coarse, so a second write soon after the first may leave the status as it is.
bool will_show_next_change(const FileStatus& status) {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return now - std::chrono::nanoseconds(status.changed_ns) > std::chrono::minutes(1);
}

}  // namespace

std::string hash_of(std::string_view bytes) {
  Hasher hasher;
  hasher.add(bytes);
  return hasher.finish();
}

std::string hash_of_file(const std::string& path) {
  // An engine of 50 MB may be asked for several times for each entrant that uses it.
  constexpr std::int64_t min_remembered_size = 1 << 20;
  thread_local std::map<std::string, std::pair<FileStatus, std::string>> remembered;
  const std::optional<FileStatus> status = file_status(path);
  if (!status || status->size < min_remembered_size || !will_show_next_change(*status)) {
    return read_and_hash(path);
  }
  auto& known = remembered[path];
  if (known.first != *status) known = {*status, read_and_hash(path)};
  return known.second;
}

}  // namespace tourney::inline core
