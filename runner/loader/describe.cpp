#include "loader/describe.hpp"

#include <iterator>
#include <sstream>

#include "core/errors.hpp"
#include "loader/abi.hpp"
#include "loader/dialogue.hpp"

namespace tourney::loader {
namespace {

std::vector<Option> describe_options(const char* owner, const tourney_option* const* list,
                                     bool takes_files) {
  std::vector<Option> options;
  for (const tourney_option* given : to_vector(list)) {
    if (!has_field(given, &tourney_option::max) || given->name == nullptr ||
        given->type > TOURNEY_FILE) {
      throw InputError(std::string(owner) + " declares an option without a name or a known type");
    }
    if (given->type == TOURNEY_FILE && (!takes_files || given->fallback != nullptr)) {
      throw InputError(std::string(owner) + " declares the file " + given->name +
                       ", which needs a game with the ability " TOURNEY_FILES ", and no default");
    }
    std::istringstream choices(text_or_empty(given->choices));
    options.push_back({given->name,
                       text_or_empty(given->summary),
                       static_cast<ValueType>(given->type),
                       std::nullopt,
                       {std::istream_iterator<std::string>(choices), {}},
                       given->min,
                       given->max});
    if (given->fallback != nullptr) options.back().default_value = given->fallback;
  }
  return options;
}

}  // namespace

std::vector<StrategyInfo> describe_strategies(const Library& library) {
  std::vector<StrategyInfo> strategies;
  for (const tourney_strategy* strategy : library.strategies()) {
    strategies.push_back({strategy->name, text_or_empty(strategy->summary), strategy->game,
                          strategy->version,
                          describe_options(strategy->name, strategy->params, false)});
  }
  return strategies;
}

GameInfo describe_game(const Library& library) {
  const tourney_game& game = library.game();
  GameInfo info{game.name,
                text_or_empty(game.summary),
                std::to_string(game.version),
                game.min_seats,
                game.max_seats,
                static_cast<Payoff>(game.payoff),
                describe_options(game.name, game.settings, files_of(game) != nullptr),
                describe_strategies(library)};
  for (const tourney_protocol* protocol : protocols_of(game)) {
    info.protocols.push_back({protocol->name, text_or_empty(protocol->summary),
                              (protocol->flags & TOURNEY_FOR_PEOPLE) != 0});
  }
  info.has_picture = ability_of(game, TOURNEY_PICTURE, &tourney_picture::draw) != nullptr;
  info.export_formats = export_formats_of(game);
  return info;
}

SetupInfo describe_setup(GameInstance& game) {
  SetupInfo info{game.move_bits(),      {}, game.contest(), game.listed_cases(), game.batch_limit(),
                 game.distinct_starts()};
  for (const tourney_protocol* protocol : protocols_of(game.abi())) {
    if ((protocol->flags & TOURNEY_FOR_PEOPLE) == 0) {
      info.protocols.push_back(protocol_support(*protocol, game));
    }
  }
  return info;
}

}  // namespace tourney::loader
