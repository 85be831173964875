#include "worker/messages.hpp"

#include <boost/pfr/core.hpp>
#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/chrono.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>
#include <cstring>
#include <sstream>

#include "core/errors.hpp"
#include "players/player.hpp"

namespace cereal {

template <class T>
concept PlainStruct = std::is_class_v<T> && std::is_aggregate_v<T> && !requires {
  std::tuple_size<T>::value;
};

// Serialises every field of a struct, so that a new field cannot be forgotten here.
template <class Archive, PlainStruct Struct>
void serialize(Archive& archive, Struct& value) {
  std::apply([&](auto&... fields) { (archive(fields), ...); }, boost::pfr::structure_tie(value));
}

// Millions of rounds a second pass this way, so they go as one block.
template <class Archive>
void serialize(Archive& archive, tourney::Records& records) {
  std::size_t count = records.rounds.size();
  archive(count);
  records.rounds.resize(count);
  archive(cereal::binary_data(records.rounds.data(), count * sizeof(tourney::RoundRow)),
          records.replays, records.seats, records.metrics, records.files, records.conduct);
}

}  // namespace cereal

namespace tourney::worker {
namespace {

struct ViewBuffer : std::streambuf {
  explicit ViewBuffer(std::string_view bytes) {
    char* first = const_cast<char*>(bytes.data());
    setg(first, first, first + bytes.size());
  }
};

struct AppendBuffer : std::streambuf {
  std::streamsize xsputn(const char* more, std::streamsize count) override {
    bytes.append(more, static_cast<std::size_t>(count));
    return count;
  }
  std::string bytes = std::string(sizeof(MessageSize), '\0');
};

template <class Message>
std::string encode_message(const Message& message) {
  AppendBuffer buffer;
  std::ostream stream(&buffer);
  cereal::BinaryOutputArchive archive(stream);
  archive(message);
  const MessageSize size = buffer.bytes.size() - sizeof size;
  std::memcpy(buffer.bytes.data(), &size, sizeof size);
  return std::move(buffer.bytes);
}

template <class Message>
Message decode_message(std::string_view body) {
  ViewBuffer buffer(body);
  std::istream stream(&buffer);
  cereal::BinaryInputArchive archive(stream);
  Message message;
  try {
    archive(message);
  } catch (const std::exception& error) {
    throw Failure(std::string("a garbled message between our processes: ") + error.what());
  }
  return message;
}

}  // namespace

ErrorReply to_error_reply(const std::exception& error) {
  ErrorReply reply{ErrorReply::Kind::failure, error.what()};
  if (dynamic_cast<const InputError*>(&error)) reply.kind = ErrorReply::Kind::input;
  if (dynamic_cast<const players::IsolationNeeded*>(&error))
    reply.kind = ErrorReply::Kind::isolation_needed;
  return reply;
}

void throw_error(const ErrorReply& error) {
  if (error.kind == ErrorReply::Kind::input) throw InputError(error.message);
  throw Failure(error.message);
}

std::string encode(const Request& request) { return encode_message(request); }
std::string encode(const Reply& reply) { return encode_message(reply); }
Request decode_request(std::string_view body) { return decode_message<Request>(body); }
Reply decode_reply(std::string_view body) { return decode_message<Reply>(body); }

}  // namespace tourney::worker
