#include "config/tournament_keys.hpp"

#include <fmt/format.h>

#include "config/entrant_request.hpp"
#include "config/quantities.hpp"
#include "core/files.hpp"
#include "core/records.hpp"
#include "core/text.hpp"

namespace tourney::config {
namespace {

// A limit's type says whether it is a time, a size, a count or a choice.
void read_limit(const Node& node, std::optional<Duration>& into) { into = node.duration(); }
void read_limit(const Node& node, std::optional<std::uint64_t>& into) { into = node.size(); }
void read_limit(const Node& node, std::optional<std::uint32_t>& into) {
  into = node.integer(1, 65'536);
}

void read_limit(const Node& node, std::optional<TimeControl>& into) {
  into = node.with_location([text = to_text(node.scalar())] { return parse_time_control(text); });
}

void read_limit(const Node& node, std::optional<Measure>& into) {
  into = node.choice(measure_names) == "wall" ? Measure::wall : Measure::cpu;
}

StopSettings read_stop(const Node* table) {
  StopSettings stop;
  if (table == nullptr) return stop;
  table->check_keys({"rule", "alpha", "beta", "elo0", "elo1", "model", "time"});
  if (const Node* node = table->find("time")) stop.time = node->duration();

  std::string rule = table->has("alpha") ? "betting" : "none";
  if (table->has("elo0") || table->has("elo1")) rule = "sprt";
  if (const Node* node = table->find("rule")) rule = node->choice({"none", "betting", "sprt"});
  if (rule != "none") stop.rule = rule == "sprt" ? StopRule::sprt : StopRule::betting;
  for (const Node& node : table->entries()) {
    if (node.key == "rule" || node.key == "time") continue;
    if (rule == "none" || (rule == "betting" && node.key != "alpha")) {
      node.refuse(node.key + " has no meaning under the rule " + in_quotes(rule));
    }
    if (node.key == "alpha") stop.alpha = node.real(1e-9, 0.49);
    if (node.key == "beta") stop.beta = node.real(1e-9, 0.49);
    if (node.key == "elo0") stop.elo0 = node.real(-2000, 2000);
    if (node.key == "elo1") stop.elo1 = node.real(-2000, 2000);
    if (node.key == "model" && node.choice(sprt_model_names) == "normalized")
      stop.model = SprtModel::normalized;
  }
  if (rule == "sprt" && stop.elo0 >= stop.elo1) {
    table->refuse("the rule \"sprt\" needs elo0 below elo1, such as 0 and 10");
  }
  return stop;
}

Anchor read_anchor(const Node& node) {
  if (node.kind != Node::Kind::table) return {node.text()};
  node.check_keys({"entrant", "elo"});
  const Node* entrant = node.find("entrant");
  if (entrant == nullptr)
    node.refuse(R"(anchor needs a name, as in { entrant = "greedy", elo = 1000 })");
  const Node* elo = node.find("elo");
  return {entrant->text(), elo != nullptr ? elo->real(-max_anchor_elo, max_anchor_elo) : 0};
}

// Times are in seconds, sizes in bytes, `folder` is absolute, and `options` has one to a line.
Values read_cluster(const Node* table, const std::string& folder) {
  Values cluster;
  if (table == nullptr) return cluster;
  table->check_keys(
      {"partition", "account", "time", "cores", "memory", "tasks", "retries", "folder", "options"});
  for (const Node& node : table->entries()) {
    Value& value = cluster[node.key];
    if (node.key == "partition" || node.key == "account") {
      value = node.text();
    } else if (node.key == "time") {
      value = std::chrono::ceil<std::chrono::seconds>(node.duration()).count();
    } else if (node.key == "memory") {
      value = static_cast<std::int64_t>(node.size());
    } else if (node.key == "folder") {
      value = (fs::path(folder) / node.text()).lexically_normal().string();
    } else if (node.key == "options") {
      value = join(node.kind == Node::Kind::list ? node.texts() : node.command(), "\n");
    } else {
      value = static_cast<std::int64_t>(node.integer(node.key == "retries" ? 0 : 1, 1'000'000));
    }
  }
  return cluster;
}

}  // namespace

void check_format_keys(const Node& root, const std::string& format, bool has_stages) {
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
  refuse_unless(!judged || !root.has("rounds_per_test"), "batch", "a batch is one test");
  refuse_unless(!judged || !root.has("tests"), "rounds", "`tests` says how many");
  refuse_unless(judged || format == "gauntlet", "opponent", "it is for \"gauntlet\"");
  const bool is_ladder = format == ladder_format_name;
  for (const char* key : {"keep", "rounds_per_newcomer"}) {
    refuse_unless(is_ladder, key, "it is for \"ladder\"");
  }
  refuse_unless(!judged && format != "solo", "anchor", "it has no ratings");
  if (const Node* stop = root.find("stop"); is_ladder && read_stop(stop).rule != StopRule::none) {
    stop->refuse("a ladder chooses its own rounds, so [stop] can only set its `time`");
  }
  refuse_unless(has_stages, "stages", "it is for \"swiss\"");
  const Node* swap = root.find("swap_seats");
  refuse_unless(!judged || swap == nullptr || !swap->boolean(), "swap_seats", "entrants sit first");
  if (format == "gauntlet" && !root.has("opponent")) {
    root.find("format")->refuse(
        "a gauntlet needs an `opponent`: the name of one of the entrants, or a list of names");
  }
}

void read_tournament_keys(const Document& document, Tournament& tournament) {
  const Node& root = document.root;
  tournament.config_path = document.path;
  tournament.config_text = document.text;
  tournament.name = printable_line(fs::path(document.path).stem().string());
  if (const Node* node = root.find("name")) tournament.name = node->name();
  root.read("rounds", tournament.rounds, 1, max_rounds);
  root.read("batch", tournament.batch_size, 1, max_batch_size);
  root.read("stages", tournament.stages, 1, max_entrants);
  root.read("keep", tournament.ladder.keep, 0, max_entrants);
  root.read("rounds_per_newcomer", tournament.ladder.rounds_per_newcomer, 0, max_rounds);
  if (const Node* node = root.find("anchor")) tournament.anchor = read_anchor(*node);
  root.read("pin", tournament.pin);
  root.read("cores", tournament.cores, 1, 1024);
  root.read("kill_retries", tournament.kill_retries, 0, 1000);
  tournament.stop = read_stop(root.find("stop"));
  tournament.cluster = read_cluster(root.find("cluster"), document.folder);
}

Strings with_scoring_keys(Strings keys) {
  keys.insert(keys.end(), {"objective", "strict", "score_range"});
  return keys;
}

Scoring read_scoring(const Node& game) {
  constexpr double max_score = 1e100;
  Scoring scoring;
  if (const Node* node = game.find("objective"))
    scoring.objective = objective_named(node->choice(objective_names));
  game.read("strict", scoring.strict);
  const Node* range = game.find("score_range");
  if (range == nullptr) return scoring;
  if (range->kind == Node::Kind::list && range->items.size() == 2) {
    scoring.range = {range->items[0].real(-max_score, max_score),
                     range->items[1].real(-max_score, max_score)};
  }
  if (!scoring.range || scoring.range->low >= scoring.range->high) {
    range->refuse("score_range takes the lowest score and then the highest, such as [0, 100]");
  }
  return scoring;
}

Limits read_limits(const Node* table) {
  Limits limits;
  if (table == nullptr) return limits;
  Strings keys;
  for_each_limit([&](const char* key, auto) { keys.emplace_back(key); });
  table->check_keys(keys);
  for_each_limit([&](const char* key, auto limit) {
    if (const Node* node = table->find(key)) read_limit(*node, limits.*limit);
  });
  return limits;
}

}  // namespace tourney::config
