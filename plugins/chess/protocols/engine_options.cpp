#include "engine_options.hpp"

#include "../text.hpp"

namespace tourney::chess {
namespace {

// Removes the words up to the next keyword, and returns them as they were written.
std::string take_phrase(std::string_view& line, std::initializer_list<std::string_view> keywords) {
  const std::string_view whole = line;
  for (std::string_view rest = line;; line = rest) {
    const std::string_view word = take_word(rest);
    if (word.empty() || std::ranges::count(keywords, word) != 0) break;
  }
  return std::string(trimmed(whole.substr(0, whole.size() - line.size())));
}

std::string listed(const std::vector<std::string>& names) {
  std::string text;
  for (const std::string& name : names) text += (text.empty() ? "" : ", ") + name;
  return text;
}

}  // namespace

std::string plain_option_name(std::string_view name) {
  std::string plain = lower_case(name);
  std::erase_if(plain,
                [](char letter) { return is_blank(letter) || letter == '_' || letter == '-'; });
  return plain;
}

void EngineOptions::declare(std::string_view line) {
  if (take_word(line) != "name") return;
  Option& option = options_.emplace_back();
  option.name = take_phrase(line, {"type"});
  for (std::string_view key; !(key = take_word(line)).empty();) {
    const std::string value = take_phrase(line, {"default", "min", "max", "var"});
    if (key == "type") option.type = lower_case(value);
    if (key == "min") option.min = integer_in(value).value_or(option.min);
    if (key == "max") option.max = integer_in(value).value_or(option.max);
    if (key == "var") option.choices.push_back(value);
  }
}

const EngineOptions::Option* EngineOptions::find(std::string_view name) const {
  for (const auto simplified : {lower_case, plain_option_name}) {
    const std::string wanted = simplified(name);
    for (const Option& option : options_) {
      if (simplified(option.name) == wanted) return &option;
    }
  }
  return nullptr;
}

std::string EngineOptions::Option::checked(std::string_view value) const {
  const std::string what = "the option " + quote(name);
  if (type == "spin") return std::to_string(whole_number_within(value, min, max, what));
  if (value.find_first_of("\r\n") != std::string_view::npos) {
    throw sdk::Illegal(what + " cannot hold a line break");
  }
  const std::vector<std::string> allowed =
      type == "check" || type == "button" ? std::vector<std::string>{"true", "false"} : choices;
  if (allowed.empty()) return std::string(value);
  for (const std::string& choice : allowed) {
    if (lower_case(choice) == lower_case(trimmed(value))) return choice;
  }
  throw sdk::Illegal(what + " must be one of " + listed(allowed) + ", not " + quote(value));
}

std::string EngineOptions::command(std::string_view name, std::string_view value) const {
  const Option* option = find(name);
  if (option == nullptr) {
    std::vector<std::string> names{"nodes", "depth", "movetime"};
    for (const Option& known : options_) names.push_back(known.name);
    throw sdk::Illegal("the engine has no option " + quote(name) + "; its parameters are " +
                       listed(names));
  }
  const std::string checked = option->checked(value);
  const std::string start = "setoption name " + option->name;
  if (option->type == "button") return checked == "true" ? start + '\n' : "";
  return start + " value " + checked + '\n';
}

}  // namespace tourney::chess
