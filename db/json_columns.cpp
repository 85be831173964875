#include "db/json_columns.hpp"

#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "core/json.hpp"

namespace tourney::db {
namespace {

using Json = nlohmann::json;

template <class Decode>
auto reporting_damage(const Decode& decode) {
  try {
    return decode();
  } catch (const Json::exception& error) {
    throw InputError(std::string("the database is damaged: ") + error.what());
  }
}

// Drops deeply nested values. We write none, and printing or comparing one could overflow the
// stack.
Json parse_shallow(const std::string& text) {
  return Json::parse(text, [](int depth, Json::parse_event_t, Json&) { return depth < 8; });
}

Json json_of(const Values& values) { return Json::parse(to_json_text(values)); }

// `put` and `get` write and read one key. An empty optional has no key.
template <class T>
void put(Json& json, const char* key, const T& value) {
  json[key] = value;
}
template <class T>
void put(Json& json, const char* key, const std::optional<T>& value) {
  if (value) json[key] = *value;
}
void put(Json& json, const char* key, const std::optional<Duration>& time) {
  if (time) json[key] = time->count();
}
void put(Json& json, const char* key, const std::optional<ScoreRange>& range) {
  if (range) json[key] = {range->low, range->high};
}
void put(Json& json, const char* key, const std::optional<Anchor>& anchor) {
  if (anchor) json[key] = Json::array({anchor->entrant, anchor->elo});
}

template <class T>
void get(const Json& json, const char* key, T& value) {
  json.at(key).get_to(value);
}
template <class T>
void get(const Json& json, const char* key, std::optional<T>& value) {
  if (json.contains(key)) value = json.at(key).get<T>();
}
void get(const Json& json, const char* key, std::optional<Duration>& time) {
  if (json.contains(key)) time = Duration(json.at(key).get<std::int64_t>());
}
void get(const Json& json, const char* key, std::optional<ScoreRange>& range) {
  if (!json.contains(key)) return;
  range = ScoreRange{json.at(key).at(0).get<double>(), json.at(key).at(1).get<double>()};
}
void get(const Json& json, const char* key, std::optional<Anchor>& anchor) {
  if (!json.contains(key)) return;
  anchor = Anchor{json.at(key).at(0).get<std::string>(), json.at(key).at(1).get<double>()};
}

// The view `shortfalls` searches the plan's text for "stop_rule", "stop_version", "picked_cases",
// "keep_going" and "only_test".
template <class Stored, class Visit>
void for_each_plan_field(Stored& tournament, const Visit& visit) {
  visit("game_path", tournament.game.path);
  visit("game_command", tournament.game.command);
  visit("game_dir", tournament.game.dir);
  visit("stages", tournament.stages);
  visit("added_rounds", tournament.added_rounds);
  visit("anchor", tournament.anchor);
  visit("picked_cases", tournament.picked_cases);
  visit("listed_cases", tournament.listed_cases);
  visit("distinct_starts", tournament.distinct_starts);
  visit("stop_rule", tournament.stop.rule);
  visit("alpha", tournament.stop.alpha);
  visit("beta", tournament.stop.beta);
  visit("elo0", tournament.stop.elo0);
  visit("elo1", tournament.stop.elo1);
  visit("time", tournament.stop.time);
  visit("objective", tournament.scoring.objective);
  visit("score_range", tournament.scoring.range);
  if (auto& judging = tournament.judging) {
    visit("keep_going", judging->keep_going);
    visit("golf", judging->golf);
    visit("only_test", judging->only_test);
  }
}

}  // namespace

// If a release changes this text, no stored tournament can be resumed. So write a new key only when
// its value is not the default.
std::string encode_identity(const Tournament& tournament, bool staged, const std::string& tuning) {
  Json json;
  json["name"] = tournament.name;
  json["format"] = tournament.format;
  put(json, "seed", tournament.seed);
  json["batch"] = tournament.batch_size;
  json["game"] = tournament.game.name;
  json["game_kind"] = tournament.game.kind;
  json["game_version"] = tournament.game.version;
  json["game_options"] = json_of(tournament.game.options);
  json["settings"] = Json::array();
  for (const Values& variant : tournament.settings) json["settings"].push_back(json_of(variant));
  json["seats"] = tournament.seats;
  if (!tournament.mixed_seats.empty()) json["mixed_seats"] = tournament.mixed_seats;
  json["swap_seats"] = tournament.swap_seats;
  json["limits"] = limits_to_json<Json>(tournament.limits);
  if (!tuning.empty()) json["tuning"] = tuning;
  if (staged) {
    json["rounds"] = tournament.rounds;
    put(json, "stages", tournament.stages);
    for (const Entrant& entrant : tournament.entrants) {
      json["entrants"].push_back(entrant.name + " " + entrant.hash);
    }
  }
  return dump_json(json);
}

Strings identity_differences(const std::string& one, const std::string& other) {
  return reporting_damage([&] {
    const Json first = parse_shallow(one);
    const Json second = parse_shallow(other);
    Json both = first;
    both.update(second);
    Strings keys;
    for (const auto& item : both.items()) {
      const std::string& key = item.key();
      if (first.value(key, Json()) != second.value(key, Json())) keys.push_back(key);
    }
    return keys;
  });
}

std::string encode_plan(const StoredTournament& tournament) {
  Json json{{"pin", tournament.pin},
            {"cores", tournament.cores},
            {"stop_version", tournament.stop.version},
            {"strict", tournament.scoring.strict}};
  if (tournament.stop.model != SprtModel::logistic) json["sprt_model"] = tournament.stop.model;
  for_each_plan_field(tournament,
                      [&](const char* key, const auto& value) { put(json, key, value); });
  return dump_json(json);
}

void decode_tournament(const std::string& plan, StoredTournament& tournament) {
  reporting_damage([&] {
    const Json identity = parse_shallow(tournament.identity);
    get(identity, "game_kind", tournament.game.kind);
    tournament.game.options = values_from_json(dump_json(identity.at("game_options")));
    for (const Json& variant : identity.at("settings")) {
      tournament.settings.push_back(values_from_json(dump_json(variant)));
    }
    tournament.mixed_seats = identity.value("mixed_seats", tournament.mixed_seats);
    get(identity, "swap_seats", tournament.swap_seats);
    tournament.limits = limits_from_json(identity.at("limits"));
    tournament.staged = identity.contains("rounds");

    const Json json = parse_shallow(plan);
    if (json.contains("keep_going")) tournament.judging.emplace();
    for_each_plan_field(tournament, [&](const char* key, auto& value) { get(json, key, value); });
    // An older plan lacks these.
    tournament.pin = json.value("pin", tournament.pin);
    tournament.cores = json.value("cores", tournament.cores);
    tournament.stop.version = json.value("stop_version", 1U);
    tournament.scoring.strict = json.value("strict", false);
    tournament.stop.model = json.value("sprt_model", SprtModel::logistic);
    if (tournament.stop.model > SprtModel::normalized) {
      throw InputError("the database is damaged: a tournament has an unknown SPRT model");
    }
    if (tournament.scoring.objective > Objective::log) {
      throw InputError("the database is damaged: a tournament has an unknown objective");
    }
  });
}

std::string encode_limits(const Limits& limits) { return dump_json(limits_to_json<Json>(limits)); }

Limits decode_limits(const std::string& text) {
  return reporting_damage([&] { return limits_from_json(parse_shallow(text)); });
}

}  // namespace tourney::db
