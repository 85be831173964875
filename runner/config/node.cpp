#include "config/node.hpp"

#include <fmt/format.h>

#include <cmath>

#include "config/quantities.hpp"
#include "config/shell_words.hpp"
#include "core/parsing.hpp"
#include "core/text.hpp"

namespace tourney::config {
namespace {

[[noreturn]] void refuse_type(const Node& node, const std::string& wanted) {
  std::string actual = node.kind == Node::Kind::list ? "a list" : "a table";
  if (node.kind == Node::Kind::scalar) {
    const auto* text = std::get_if<std::string>(&node.value);
    actual = text != nullptr ? "the text " + in_quotes(*text) : to_text(node.value);
  }
  node.refuse(fmt::format("{} must be {}, not {}", node.key, wanted, actual));
}

template <class Type>
const Type* held_by(const Node& node) {
  return node.kind == Node::Kind::scalar ? std::get_if<Type>(&node.value) : nullptr;
}

}  // namespace

void Node::refuse(const std::string& cause) const { refuse_at(location, cause); }

void Node::check_keys(const Strings& keys) const {
  for (const Node& entry : entries()) {
    if (contains(keys, entry.key)) continue;
    entry.refuse(unknown_word(key.empty() ? "key" : key + " key", entry.key, keys));
  }
}

const std::vector<Node>& Node::entries() const {
  if (kind != Kind::table) refuse_type(*this, "a table");
  return items;
}

const Node* Node::find(std::string_view name) const {
  for (const Node& entry : entries()) {
    if (entry.key == name) return &entry;
  }
  return nullptr;
}

void Node::read(std::string_view name, std::string& into) const {
  if (const Node* node = find(name)) into = node->text();
}

void Node::read(std::string_view name, bool& into) const {
  if (const Node* node = find(name)) into = node->boolean();
}

const Value& Node::scalar() const {
  if (kind != Kind::scalar) refuse_type(*this, "a number, true, false or text");
  return value;
}

std::string Node::text() const {
  const auto* held = held_by<std::string>(*this);
  if (held == nullptr) refuse_type(*this, "text in quotes");
  if (trimmed(*held).empty()) refuse(key + " is empty");
  return std::string(trimmed(*held));
}

std::string Node::name() const {
  std::string name = text();
  if (name.size() > max_name_bytes) {
    refuse(fmt::format("a name is limited to {} bytes", max_name_bytes));
  }
  if (printable_line(name) != name) refuse(in_quotes(name) + " holds a control character");
  return name;
}

std::string Node::choice(const Strings& known) const {
  const std::string* found = find_spelling(text(), known);
  if (found == nullptr) refuse(unknown_word(key, text(), known));
  return *found;
}

bool Node::boolean() const {
  const bool* held = held_by<bool>(*this);
  if (held == nullptr) refuse_type(*this, "true or false");
  return *held;
}

double Node::number_or_nan() const {
  if (const auto* whole = held_by<std::int64_t>(*this)) return static_cast<double>(*whole);
  const auto* held = held_by<double>(*this);
  return held != nullptr ? *held : NAN;
}

std::uint64_t Node::integer(std::uint64_t min, std::uint64_t max) const {
  const double number = number_or_nan();
  const bool fits = number >= static_cast<double>(min) && number <= static_cast<double>(max);
  if (!fits || number != std::trunc(number)) {
    refuse_type(*this,
                fmt::format("a whole number from {} to {}", with_commas(min), with_commas(max)));
  }
  return static_cast<std::uint64_t>(number);
}

double Node::real(double min, double max) const {
  const double number = number_or_nan();
  const bool fits = number >= min && number <= max;
  if (!fits) refuse_type(*this, fmt::format("a number from {} to {}", min, max));
  return number;
}

Duration Node::duration() const {
  return with_location([written = to_text(scalar())] { return parse_duration(written); });
}

std::uint64_t Node::size() const {
  return with_location([written = to_text(scalar())] { return parse_size(written); });
}

Strings Node::texts() const {
  if (kind != Kind::list) return {text()};
  return transformed(items, &Node::text);
}

Strings Node::command() const {
  Strings words;
  if (kind == Kind::list) {
    for (const Node& item : items) words.push_back(to_text(item.scalar()));
  } else if (const auto* line = held_by<std::string>(*this)) {
    words = with_location([&] { return split_command(*line); });
  } else {
    refuse_type(*this, "a list of words, or one string");
  }
  if (words.empty() || words[0].empty()) refuse(key + " is empty");
  return words;
}

}  // namespace tourney::config
