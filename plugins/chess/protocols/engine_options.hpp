// The options that a UCI engine declares, and the commands that set them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tourney::chess {

// So that skill_level finds "Skill Level".
std::string plain_option_name(std::string_view name);

class EngineOptions {
 public:
  // `line` is what follows the word "option".
  void declare(std::string_view line);
  bool has(std::string_view name) const { return find(name) != nullptr; }
  // The `setoption` line. It throws sdk::Illegal if the engine lacks the option or the value.
  std::string command(std::string_view name, std::string_view value) const;

 private:
  struct Option {
    std::string name;
    std::string type;
    std::int64_t min = INT64_MIN;
    std::int64_t max = INT64_MAX;
    std::vector<std::string> choices;

    std::string checked(std::string_view value) const;
  };

  const Option* find(std::string_view name) const;

  std::vector<Option> options_;
};

}  // namespace tourney::chess
