// `tourney run`: a Tournament from a config file.
#include <fmt/core.h>

#include <filesystem>

#include "config/assembly.hpp"
#include "config/config.hpp"
#include "config/entrant_table.hpp"
#include "config/small_tables.hpp"
#include "core/records.hpp"
#include "core/text.hpp"
#include "players/sitting.hpp"
#include "schedule/format.hpp"

namespace tourney {
namespace {

constexpr std::uint64_t default_rounds = 1000;
constexpr std::uint64_t max_batch = 1'000'000;
constexpr std::uint64_t max_kill_retries = 1000;

std::string format_of(const Node& root, const Venue& venue) {
  if (const Node* node = root.find("format")) return node->choice(format_names());
  if (root.find("opponent") != nullptr) return "gauntlet";
  return venue.seats() == 1 ? "solo" : "round-robin";
}

void check_keys_suit_format(const Node& root, const std::string& format) {
  const auto refuse_unless = [&](bool suits, const char* key, const char* advice) {
    const Node* node = root.find(key);
    if (node == nullptr || suits) return;
    node->refuse(
        fmt::format("{} has no meaning in the format {}: {}", key, in_quotes(format), advice));
  };
  const bool judged = format == "judge";
  for (const char* key : {"tests", "rounds_per_test", "keep_going"}) {
    refuse_unless(judged, key, "it is for \"judge\"");
  }
  refuse_unless(!judged || root.find("rounds_per_test") == nullptr, "batch", "a batch is one test");
  refuse_unless(!judged || root.find("tests") == nullptr, "rounds", "`tests` says how many");
  refuse_unless(judged || format == "gauntlet", "opponent", "it is for \"gauntlet\"");
  refuse_unless(is_staged(format), "stages", "it is for \"swiss\"");
  const Node* swap = root.find("swap_seats");
  refuse_unless(!judged || swap == nullptr || !swap->flag(), "swap_seats", "entrants sit first");
  if (format == "gauntlet" && root.find("opponent") == nullptr) {
    root.find("format")->refuse("a gauntlet needs an `opponent`: the name of one of the entrants");
  }
}

void read_plain_keys(Tournament& tournament, const Document& document, const Overrides& overrides) {
  const Node& root = document.root;
  tournament.config_path = document.path;
  tournament.config_text = document.text;
  tournament.name = printable_line(std::filesystem::path(document.path).stem().string());
  if (const Node* node = root.find("name")) tournament.name = read_name(*node);
  tournament.seed = read_seed(root.find("seed"), overrides);
  if (const Node* node = root.find("rounds")) {
    tournament.rounds = overrides.rounds.value_or(node->whole(1, max_rounds));
  }
  if (const Node* node = root.find("batch")) {
    tournament.batch = overrides.batch.value_or(node->whole(1, max_batch));
  }
  if (const Node* node = root.find("stages")) tournament.stages = node->whole(1, max_entrants);
  if (const Node* node = root.find("pin")) tournament.pin = node->flag();
  if (const Node* node = root.find("cores")) tournament.cores = node->whole(1, 1024);
  if (const Node* node = root.find("kill_retries")) {
    tournament.kill_retries = node->whole(0, max_kill_retries);
  }
  tournament.stop = read_stop(root.find("stop"));
  tournament.cluster = read_cluster(root.find("cluster"), document.folder);
}

JudgeRequest read_judging(const Node& root, const Tournament& tournament,
                          const Overrides& overrides) {
  JudgeRequest request{.keep_going = true};
  if (const Node* node = root.find("tests")) request.tests = node->whole(1, max_rounds);
  if (overrides.rounds) request.tests.reset();
  if (const Node* node = root.find("rounds_per_test")) {
    request.rounds_per_test = node->whole(1, max_batch);
  }
  if (root.find("batch") != nullptr || overrides.batch) request.rounds_per_test = tournament.batch;
  if (const Node* node = root.find("keep_going")) request.keep_going = node->flag();
  return request;
}

Lineup read_lineup(const Document& document, const Overrides& overrides, const std::string& game) {
  Lineup lineup{read_entrants(document, overrides.database, game)};
  const Node* format = document.root.find("format");
  lineup.place = format != nullptr ? format->place : document.root.place;
  if (const Node* node = document.root.find("opponent")) {
    lineup.opponent = node->text();
    lineup.opponent_place = node->place;
  }
  if (const Node* node = document.root.find("swap_seats")) {
    lineup.swap_seats = node->flag();
    lineup.swap_place = node->place;
  }
  return lineup;
}

void add_cores_for_pondering(Tournament& tournament) {
  std::vector<PlayerSpec> players;
  for (const Entrant& entrant : tournament.entrants) players.push_back(entrant.player);
  tournament.cores =
      std::max<std::uint32_t>(tournament.cores, cores_for_pondering(players, tournament.seats));
}

}  // namespace

Tournament load_tournament(const std::string& path, const Overrides& overrides) {
  const Document document = read_document(path);
  const Node* format = document.root.find("format");
  const bool alone = format != nullptr && format->choice(format_names()) == "solo";
  Inspector inspector;
  const GameChoice game = read_game_table(document, inspector);
  const Venue venue = set_up_venue(game, overrides, alone, inspector);

  Tournament tournament = begin_tournament(game, venue, overrides);
  tournament.format = format_of(document.root, venue);
  check_keys_suit_format(document.root, tournament.format);
  read_plain_keys(tournament, document, overrides);
  Lineup lineup = read_lineup(document, overrides, game.info.name);
  if (tournament.format == "judge") {
    apply_contest(tournament, lineup, venue, read_judging(document.root, tournament, overrides));
  }
  if (tournament.rounds == 0) tournament.rounds = default_rounds;
  enter_lineup(tournament, std::move(lineup), venue, overrides, inspector);
  add_cores_for_pondering(tournament);
  return tournament;
}

}  // namespace tourney
