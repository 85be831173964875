// Builds the Tournament of `tourney run` from a config file.

#include "setup/from_config.hpp"

#include "config/entrant_table.hpp"
#include "config/tournament_keys.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "players/seat_context.hpp"
#include "roster/class_entrants.hpp"
#include "roster/git_source.hpp"
#include "roster/received.hpp"
#include "roster/stored_versions.hpp"
#include "schedule/format.hpp"
#include "setup/entrant_arguments.hpp"
#include "setup/tournament_builder.hpp"
#include "sources/languages.hpp"

namespace tourney::setup {
namespace {

using config::EntrantRequest;
using config::Node;

constexpr std::uint64_t default_rounds = 1000;

std::string format_of(const Node& root, std::uint32_t seats) {
  if (const Node* node = root.find("format")) return node->choice(schedule::format_names());
  if (root.has("opponent")) return "gauntlet";
  return seats == 1 ? "solo" : "round-robin";
}

JudgeRequest read_judging(const Node& root, const Tournament& tournament,
                          const Overrides& overrides) {
  JudgeRequest request{.keep_going = true};
  root.read("tests", request.tests, 1, max_rounds);
  if (overrides.rounds) request.tests.reset();
  root.read("rounds_per_test", request.rounds_per_test, 1, config::max_batch_size);
  if (root.has("batch") || overrides.batch) request.rounds_per_test = tournament.batch_size;
  root.read("keep_going", request.keep_going);
  return request;
}

}  // namespace

std::vector<EntrantRequest> read_entrants(const config::Document& document,
                                          const std::string& database, const std::string& game) {
  const config::Languages languages{sources::language_names, is_source};
  std::vector<EntrantRequest> written;
  std::vector<bool> is_class;
  roster::NamesInUse names{{}, database};
  std::size_t count = 0;
  for (const Node& table : config::entrant_tables(document)) {
    EntrantRequest& request =
        written.emplace_back(config::read_entrant(table, document, languages));
    config::check_entrant_count(count += request.variants.size(), request.location);
    if (const Node* source = table.find("source");
        source != nullptr && roster::is_git_source(request.source)) {
      request.source = source->with_location(
          [&] { return roster::check_out_git_source(request.source, document.folder); });
    }
    is_class.push_back(roster::is_class_source(request));
    if (const Node* pass = table.find("pass"); pass != nullptr && is_class.back())
      pass->refuse("`pass` goes with a reference bot, and this `source` is a whole class");
    if (is_class.back()) continue;
    if (const Node* version = table.find("version")) {
      const roster::StoredMatch stored = version->with_location([&, word = version->text()] {
        return roster::require_stored_version(database, game, word);
      });
      request.stored_version = stored.id;
      request.alias = version->text();
      if (request.name.empty()) request.name = stored.name;
    }
    if (request.name.empty()) request.name = default_name(request);
    names.taken.insert(request.name);
    roster::unpack_if_zipped(request);
  }

  std::vector<EntrantRequest> requests;
  count = 0;
  for (std::size_t at = 0; at < written.size(); ++at) {
    const EntrantRequest& request = written[at];
    if (is_class[at] && !request.name.empty()) {
      log_warning("{}: `name` is not used: each match of a pattern has its own",
                  printable_line(request.location));
    }
    for (auto& expanded :
         is_class[at] ? roster::expand_class(request, names) : std::vector{request}) {
      config::check_entrant_count(count += expanded.variants.size(), expanded.location);
      requests.push_back(std::move(expanded));
    }
  }
  return requests;
}

namespace {

Lineup read_lineup(const config::Document& document, const Overrides& overrides,
                   const std::string& game) {
  Lineup lineup{read_entrants(document, overrides.database, game)};
  const Node* format = document.root.find("format");
  lineup.location = format != nullptr ? format->location : document.root.location;
  if (const Node* node = document.root.find("opponent")) {
    lineup.opponents = node->texts();
    if (lineup.opponents.empty()) node->refuse("opponent needs at least one name");
    lineup.opponent_location = node->location;
  }
  if (const Node* node = document.root.find("swap_seats")) {
    lineup.swap_seats = node->boolean();
    lineup.swap_location = node->location;
  }
  return lineup;
}

// Where entrants meet only the opponents, a reference bot must be one of them.
void add_references_as_opponents(const Tournament& tournament, Lineup& lineup) {
  const bool is_judge = tournament.format == "judge";
  if (tournament.seats == 1 || (tournament.format != "gauntlet" && !is_judge)) return;
  for (const EntrantRequest& request : lineup.requests) {
    if (!request.pass_mark) continue;
    for (const config::ParamVariant& variant : request.variants) {
      const std::string name =
          request.stored_version ? request.alias : request.name + variant.suffix;
      if (find_spelling(name, lineup.opponents) != nullptr) continue;
      // Another opponent would change the contest.
      if (is_judge) {
        refuse_at(request.location,
                  in_quotes(name) + " has a pass mark, but nobody meets it: name it in `opponent`");
      }
      lineup.opponents.push_back(name);
    }
  }
}

}  // namespace

void fill_from_config(TournamentBuilder& builder, const config::Document& document) {
  const Overrides& overrides = builder.overrides;
  const Node& root = document.root;
  const Node* format = root.find("format");
  const bool is_solo = format != nullptr && format->choice(schedule::format_names()) == "solo";
  builder.game = load_game(document, builder.client);
  builder.check_variants(is_solo);
  builder.start_tournament();

  Tournament& draft = builder.tournament;
  draft.format = format_of(root, draft.seats);
  config::check_format_keys(root, draft.format, schedule::is_staged(draft.format));
  draft.seed = read_seed(root.find("seed"), overrides);
  config::read_tournament_keys(document, draft);
  draft.rounds = overrides.rounds.value_or(draft.rounds);
  draft.batch_size = overrides.batch.value_or(draft.batch_size);
  builder.lineup = read_lineup(document, overrides, draft.info.name);
  add_references_as_opponents(draft, builder.lineup);
  if (draft.format == "judge") builder.apply_contest(read_judging(root, draft, overrides));
}

Tournament finish_from_config(TournamentBuilder& builder) {
  Tournament tournament = builder.finish();
  const auto players = transformed(tournament.entrants, &Entrant::player);
  tournament.cores = std::max<std::uint32_t>(
      tournament.cores, players::cores_for_pondering(players, tournament.seats));
  return tournament;
}

Tournament tournament_from_config(const std::string& path, const Overrides& overrides) {
  const config::Document document = config::read_document(
      path, overrides.watch != nullptr ? overrides.watch->config_text : std::nullopt);
  TournamentBuilder builder{overrides};
  fill_from_config(builder, document);
  if (builder.tournament.rounds == 0) builder.tournament.rounds = default_rounds;
  return finish_from_config(builder);
}

}  // namespace tourney::setup
