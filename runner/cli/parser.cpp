#include "cli/parser.hpp"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "cli/help.hpp"
#include "core/errors.hpp"
#include "core/parsing.hpp"
#include "core/text.hpp"

namespace tourney::cli {
namespace {

CLI::Option* add_argument(CLI::App& app, const Argument& argument,
                          const std::function<void(const std::string&)>& take) {
  const auto take_each = [take](const CLI::results_t& words) {
    std::ranges::for_each(words, take);
    return true;
  };
  return app.add_option(argument.names, take_each, argument.help)
      ->type_name(argument.value_name)
      ->required(argument.required);
}

std::optional<std::uint64_t> whole_number(std::string word) {
  std::erase_if(word, [](char letter) { return letter == '_' || letter == ','; });
  const double value = number_in<double>(word).value_or(-1);
  if (value < 0 || value > 0x1p53 || value != std::floor(value)) return std::nullopt;
  return static_cast<std::uint64_t>(value);
}

// CLI11's own message would not suggest the option that the user probably meant.
void refuse_unknown(const CLI::App& command) {
  const Strings extras = command.remaining();
  if (extras.empty()) return;
  Strings known;
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
  }
  throw InputError(fmt::format("{}: unexpected \"{}\"{}; see tourney {} --help", command.get_name(),
                               extras.front(), suggestion(extras.front(), known),
                               command.get_name()));
}

[[noreturn]] void refuse_command(const std::string& word) {
  Strings known;
  for (const CommandEntry& entry : all_commands()) known.emplace_back(entry.info.name);
  throw InputError(
      fmt::format("no command \"{}\"{}; see tourney --help", word, suggestion(word, known)));
}

void sort_for_help(std::vector<CommandEntry>& entries) {
  const auto place = [](const CommandEntry& entry) {
    return std::pair(std::string_view("Play Read Manage Build").find(entry.info.group),
                     std::string_view(entry.info.name));
  };
  std::sort(entries.begin(), entries.end(),
            [&](const auto& a, const auto& b) { return place(a) < place(b); });
}

}  // namespace

void Arguments::flag(const Argument& argument, bool& into) {
  app_.add_flag_callback(
      argument.names, [&into] { into = true; }, argument.help);
}

void Arguments::text(const Argument& argument, std::string& into) {
  add_argument(app_, argument, [&into](const std::string& word) { into = word; });
}

void Arguments::text(const Argument& argument, std::optional<std::string>& into) {
  add_argument(app_, argument, [&into](const std::string& word) { into = word; });
}

void Arguments::list(const Argument& argument, Strings& into) {
  CLI::Option* option =
      add_argument(app_, argument, [&into](const std::string& word) { into.push_back(word); });
  option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  if (option->get_positional()) option->expected(1, 100'000)->allow_extra_args();
}

void Arguments::choice(const Argument& argument, const Strings& choices, std::string& into) {
  add_argument(app_, argument, [&into, choices, argument](const std::string& word) {
    into = lower_case(word);
    if (contains(choices, into)) return;
    throw InputError(fmt::format("{}: \"{}\" is not one of {}{}", argument.names, word,
                                 join(choices), suggestion(word, choices)));
  })->type_name(join(choices, "|"));
}

void Arguments::number(const Argument& argument, std::uint64_t min, std::uint64_t max,
                       std::optional<std::uint64_t>& into) {
  add_argument(app_, argument, [&into, min, max, argument](const std::string& word) {
    into = whole_number(word);
    if (into && *into >= min && *into <= max) return;
    throw InputError(fmt::format("{}: \"{}\" is not a whole number from {} to {}",
                                 argument.names.substr(0, argument.names.find(',')), word, min,
                                 with_commas(max)));
  });
}

std::unique_ptr<Command> parse_command_line(Invocation& invocation) {
  CLI::App app("A tournament runner for game-playing programs.", "tourney");
  app.formatter_fn([](const CLI::App* command, const std::string&, CLI::AppFormatMode) {
    return help_text(*command);
  });
  app.set_version_flag("--version", "tourney " TOURNEY_VERSION);
  app.allow_extras()->require_subcommand(0, 1);
  const auto add_database = [&](CLI::App& to) {
    add_argument(to, {"--db", "The database (default: tourney.db)", "FILE"},
                 [&](const std::string& word) {
                   invocation.database = word;
                   invocation.database_given = true;
                 });
  };
  add_database(app);

  Strings words(invocation.words.begin() + 1, invocation.words.end());
  const auto dashes = std::ranges::find(words, "--");
  auto words_end = words.end();
  sort_for_help(all_commands());
  std::map<std::string, std::unique_ptr<Command>> commands;
  for (const auto& [info, make] : all_commands()) {
    CLI::App* sub = app.add_subcommand(info.name, info.summary)->group(info.group);
    Arguments arguments(*sub);
    (commands[info.name] = make())->declare(arguments);
    add_database(*sub);
    if (info.takes_command && dashes != words.end() &&
        std::find(words.begin(), dashes, info.name) != dashes) {
      invocation.after_dashes.assign(dashes + 1, words.end());
      words_end = dashes;
    }
  }
  try {
    app.parse(Strings(std::make_reverse_iterator(words_end), words.rend()));
  } catch (const CLI::Success& answered) {
    app.exit(answered);
    return nullptr;
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    throw InputError(fmt::format("{}; see tourney {}--help", error.what(),
                                 chosen.empty() ? "" : chosen.front()->get_name() + " "));
  }
  if (!app.remaining().empty()) refuse_command(app.remaining().front());
  if (app.get_subcommands().empty()) throw InputError("give a command\n\n" + app.help());
  const CLI::App& chosen = *app.get_subcommands().front();
  refuse_unknown(chosen);
  return std::move(commands.at(chosen.get_name()));
}

}  // namespace tourney::cli
