// tourney games: lists games with their settings, strategies and protocols.
#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/result_options.hpp"
#include "core/source_location.hpp"
#include "core/text.hpp"
#include "setup/setup.hpp"
#include "worker/worker_client.hpp"

namespace tourney::cli {
namespace {

using report::Audience;

// One row for the game, and one for each of its settings, strategies, parameters and protocols.
class GameDetails {
 public:
  void add_game(const GameInfo& game) {
    constexpr const char* payoffs[] = {"ranks", "high_score", "low_score"};
    game_ = game.name;
    add("game", game.name, game.summary,
        {.type = payoffs[static_cast<int>(game.payoff)],
         .min = game.min_seats,
         .max = game.max_seats,
         .allowed = seats_text(game)});
    for (const Option& setting : game.settings) add_option("setting", setting.name, setting);
    for (const StrategyInfo& strategy : game.strategies) {
      add("strategy", strategy.name, strategy.summary, {});
      for (const Option& param : strategy.params) {
        add_option("parameter", strategy.name + "." + param.name, param);
      }
    }
    for (const ProtocolInfo& protocol : game.protocols) {
      add("protocol", protocol.name, protocol.summary,
          {.type = protocol.for_people ? "people" : "programs"});
    }
  }

  const report::Table& table() const { return table_; }

  static std::string seats_text(const GameInfo& game) {
    const std::string max = plural(game.max_seats, "seat");
    return game.min_seats == game.max_seats ? max : fmt::format("{} to {}", game.min_seats, max);
  }

 private:
  struct Domain {
    report::Cell type, default_value, min, max, choices, allowed;
  };

  void add_option(const char* kind, const std::string& name, const Option& option) {
    constexpr const char* types[] = {"integer", "real", "boolean", "text", "file"};
    Domain domain{.type = types[static_cast<int>(option.type)],
                  .default_value = option.default_value};
    if (option.type == ValueType::integer || option.type == ValueType::real) {
      domain.min = option.min;
      domain.max = option.max;
      domain.allowed = fmt::format("{} to {}", option.min, option.max);
    } else if (!option.choices.empty()) {
      domain.choices = join(option.choices, " ");
      domain.allowed = join(option.choices, "|");
    } else {
      domain.allowed =
          option.type == ValueType::boolean ? "true|false" : types[static_cast<int>(option.type)];
    }
    add(kind, name, option.summary, domain);
  }

  void add(const char* kind, const std::string& name, const std::string& summary,
           const Domain& domain) {
    table_.rows.push_back({game_, kind, name, domain.type, domain.default_value, domain.min,
                           domain.max, domain.choices, domain.allowed, summary});
  }

  std::string game_;
  report::Table table_{{{"game", "", Audience::programs},
                        "kind",
                        "name",
                        {"type", "", Audience::programs},
                        "default",
                        {"min", "", Audience::programs},
                        {"max", "", Audience::programs},
                        {"choices", "", Audience::programs},
                        {"allowed", "", Audience::people},
                        "summary"},
                       {}};
};

void print_overview(const std::vector<GameInfo>& games) {
  const auto print_names = [](const char* heading, const auto& items) {
    if (!items.empty()) fmt::print("  {:<12}{}\n", heading, printable_line(join(names_in(items))));
  };
  for (const GameInfo& game : games) {
    fmt::print("{} ({}): {}\n", printable_line(game.name), GameDetails::seats_text(game),
               printable_line(game.summary));
    print_names("settings", game.settings);
    print_names("strategies", game.strategies);
    print_names("protocols", game.protocols);
    fmt::print("\n");
  }
  fmt::print("For details: tourney games GAME\n");
}

class GamesCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.text({"GAME", "A name or a library; without it, all that come with tourney"}, game_);
    format_.declare(arguments);
  }

  int run(const Invocation& /*invocation*/) override {
    const std::vector<GameInfo> games = describe();
    if (!game_ && format_.get() == report::OutputFormat::table) {
      print_overview(games);
    } else {
      GameDetails details;
      for (const GameInfo& game : games) details.add_game(game);
      report::print(details.table(), format_.get());
    }
    return exit_done;
  }

 private:
  std::vector<GameInfo> describe() const {
    if (game_) return {setup::resolve_game(*game_, {}).info};
    worker::WorkerClient client;
    std::vector<GameInfo> games;
    for (const std::string& name : worker::bundled_games()) {
      games.push_back(client.describe_game({.name = name}));
    }
    return games;
  }

  std::optional<std::string> game_;
  FormatOption format_;
};

const Registration<GamesCommand> games_registration(
    {"games", "Build", "List games, with their settings, strategies and protocols"});

}  // namespace
}  // namespace tourney::cli
