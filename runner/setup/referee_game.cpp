#include "setup/referee_game.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "config/tournament_keys.hpp"
#include "core/files.hpp"
#include "core/hash.hpp"
#include "core/log.hpp"
#include "core/parsing.hpp"
#include "core/text.hpp"
#include "external/case_files.hpp"
#include "external/referee_kind.hpp"
#include "process/executable.hpp"
#include "roster/advice.hpp"
#include "roster/build_entrant.hpp"
#include "setup/entrant_arguments.hpp"
#include "sources/recipe.hpp"

namespace tourney::setup {

namespace {

using config::EntrantRequest;
using config::Node;
using external::RefereeKind;

const RefereeKind& read_kind(const Node& table) {
  Strings names;
  for (const RefereeKind& kind : external::referee_kinds()) {
    if (!kind.from_package) names.push_back(kind.name);
  }
  const Node* name = table.find("kind");
  if (name == nullptr) table.refuse("a `referee` needs its `kind`: " + join(names));
  return external::referee_kind(name->choice(names));
}

Strings allowed_keys(const RefereeKind& kind) {
  Strings keys{"name",     "kind",    "referee",  "dir",         "files",
               "settings", "timeout", "max_seed", "input_fields"};
  if (kind.reports_scores) keys.emplace_back("payoff");
  if (kind.max_seats > 1) keys.insert(keys.end(), {"min_seats", "max_seats"});
  if (!kind.checker_arguments.empty()) keys.emplace_back("checker");
  if (kind.takes_inputs) keys.emplace_back("inputs");
  for (const external::KindKey& key : kind.own_keys) keys.push_back(key.name);
  if (!kind.exit_codes.empty()) keys.emplace_back("exit_codes");
  return keys;
}

void read_exit_codes(const Node& codes, Values& options) {
  for (const Node& code : codes.entries()) {
    const auto status = number_in<std::uint8_t>(code.key);
    if (!status && code.key != "other") {
      code.refuse("exit_codes: " + in_quotes(code.key) +
                  " is not a status from 0 to 255, or other");
    }
    Value& meaning =
        options[external::exit_code_prefix + (status ? std::to_string(*status) : code.key)];
    if (std::holds_alternative<std::string>(code.scalar())) {
      meaning = code.choice(external::exit_outcome_names);
    } else {
      meaning = code.real(-1e15, 1e15);
    }
  }
}

void read_options(const Node& table, const RefereeKind& kind, GameSpec& game) {
  const auto read_integer = [&](external::IntegerOption option, std::int64_t min,
                                std::int64_t max) {
    if (const Node* node = table.find(option.name)) option.set(game, node->integer(min, max));
  };
  read_integer(external::max_seed_option, 0, json_safe_limit - 1);
  read_integer(external::min_seats_option, 1, kind.max_seats);
  read_integer(external::max_seats_option, external::min_seats_option.get(game, 1), kind.max_seats);
  if (const Node* node = table.find("timeout"))
    external::timeout_option.set(game, node->duration().count());
  if (const Node* node = table.find("payoff"))
    external::payoff_option.set(game, node->choice(external::payoff_names));
  if (const Node* node = table.find("input_fields")) {
    external::input_fields_option.set(game, join(node->command(), " "));
  }
  for (const external::KindKey& key : kind.own_keys) {
    const Node* node = table.find(key.name);
    if (node == nullptr) continue;
    if (const auto* text = std::get_if<external::TextOption>(&key.option)) {
      text->set(game, node->text());
    } else if (const auto* boolean = std::get_if<external::BooleanOption>(&key.option)) {
      boolean->set(game, node->boolean());
    } else {
      std::get<external::IntegerOption>(key.option).set(game, node->integer(1, key.max));
    }
  }
  if (const Node* node = table.find("exit_codes")) read_exit_codes(*node, game.options);
}

// Builds the first word, if it is a source.
Strings runnable_command(Strings words, EntrantRequest request) {
  if (!is_source(words[0])) {
    request.command = words;
    return build_referee(request).command;
  }
  request.source = words[0];
  const Strings built = build_referee(request).command;
  words.insert(words.erase(words.begin()), built.begin(), built.end());
  return words;
}

// Appends the command in `node` to the game's command, and returns its fingerprint.
std::string add_referee_command(GameSpec& game, const Node& node, const Strings& default_arguments,
                                EntrantRequest request, const Strings& shared_files = {}) {
  Strings words = node.command();
  if (contains(words, external::checker_separator)) {
    node.refuse(node.key + ": no shell runs it, so it cannot hold " + external::checker_separator);
  }
  const auto choose = external::referee_kind(game.kind).choose_arguments;
  if (external::placeholders_in(words).empty() && choose != nullptr) {
    const Strings chosen =
        node.with_location([&] { return choose(runnable_command(words, request), game.dir); });
    words.insert(words.end(), chosen.begin(), chosen.end());
  } else if (external::placeholders_in(words).empty()) {
    words.insert(words.end(), default_arguments.begin(), default_arguments.end());
  }
  std::string fingerprint = shell_join(words);
  // A command that starts with a placeholder, such as {p1}, runs the player: we build nothing.
  if (external::placeholders_in({words[0]}).empty()) {
    const bool from_source = is_source(words[0]);
    if (from_source) request.source = words[0];
    if (!from_source) request.command = words;
    const RefereeProgram built =
        node.with_location([&] { return build_referee(request, shared_files); });
    words.erase(words.begin(), from_source ? words.begin() + 1 : words.end());
    fingerprint = built.fingerprint + shell_join(words);
    words.insert(words.begin(), built.command.begin(), built.command.end());
  }
  if (game.name.empty()) game.name = default_name(request);
  if (!game.command.empty()) game.command.emplace_back(external::checker_separator);
  game.command.insert(game.command.end(), words.begin(), words.end());
  return fingerprint;
}

// Sets the game's pattern of input files, and returns the fingerprint of the files.
std::string add_inputs(GameSpec& game, const Node& node) {
  // Escape the wildcards in the folder's own name.
  for (const char letter : fs::path(node.text()).is_absolute() ? "" : game.dir + "/") {
    if (std::string_view("*?[\\").find(letter) != std::string_view::npos) game.path += '\\';
    game.path += letter;
  }
  game.path += node.text() + (is_folder(fs::path(game.dir) / node.text()) ? "/*" : "");
  const Strings inputs = external::input_files(game.path);
  if (inputs.empty()) node.refuse("inputs: " + in_quotes(node.text()) + " matches no file");
  external::cases_option.set(game, std::ssize(inputs));
  std::string fingerprint;
  for (const std::string& input : inputs) {
    const std::string answer = external::answer_file(input);
    fingerprint += hash_of_file(input) + (answer.empty() ? "-" : hash_of_file(answer));
  }
  return fingerprint;
}

void check_clocks(const Tournament& tournament, const std::vector<EntrantRequest>& requests) {
  if (external::referee_kind(tournament.game.kind).has_clocks) return;
  const std::string refusal = fmt::format(
      "a referee of the kind {} cannot have a clock, because it does not ask tourney for each "
      "move: use move_time or round_time",
      in_quotes(tournament.game.kind));
  if (tournament.limits.time_control) throw InputError(refusal);
  for (const EntrantRequest& request : requests) {
    if (request.limits.time_control) refuse_at(request.location, refusal);
  }
}

}  // namespace

RefereeProgram build_referee(const EntrantRequest& request, const Strings& shared_files) {
  EntrantRequest with_shared = request;
  with_shared.files.insert(with_shared.files.end(), shared_files.begin(), shared_files.end());
  roster::PendingEntrant pending = roster::collect_entrant(with_shared, {});
  pending.entrant.name = default_name(request);
  if (const std::string advice = roster::encoding_advice(pending); !advice.empty())
    throw InputError(advice);
  roster::build_entrant(pending);
  const PlayerSpec& player = pending.entrant.player;
  if (player.is_library()) throw InputError("this is a plugin: name it with `plugin`");
  RefereeProgram built{player.command, player.dir,
                       sources::version_hash(pending.recipe, pending.entrant.files)};
  if (!shared_files.empty()) {
    roster::PendingEntrant own = roster::collect_entrant(request, {});
    own.recipe.main_class = pending.recipe.main_class;
    built.fingerprint = sources::version_hash(own.recipe, own.entrant.files);
  }
  if (const auto why = process::why_not_executable(built.command[0], built.dir))
    throw InputError(*why);
  // Make the paths absolute, so that the command runs in any folder.
  for (std::size_t at = 1; !request.source.empty() && at < built.command.size(); ++at) {
    std::string& word = built.command[at];
    if (word.starts_with("./") || built.command[at - 1] == "-cp") word.insert(0, player.dir + "/");
  }
  return built;
}

GameSpec build_referee_game(const Node& table, const config::Document& document) {
  const RefereeKind& kind = read_kind(table);
  table.check_keys(config::with_scoring_keys(allowed_keys(kind)));
  GameSpec game{.kind = kind.name, .dir = document.folder, .options = kind.initial_options};
  read_options(table, kind, game);
  if (const Node* node = table.find("name")) game.name = printable_line(node->text());
  if (const Node* node = table.find("dir")) {
    const fs::path dir = fs::path(document.folder) / node->text();
    if (!is_folder(dir)) node->refuse("dir: " + dir.string() + " is no folder");
    game.dir = canonical(dir);
  }
  EntrantRequest request{.folder = game.dir};
  if (const Node* node = table.find("files")) request.files = node->texts();
  std::string fingerprint =
      add_referee_command(game, *table.find("referee"), kind.arguments, request);

  const Node* checker = table.find("checker");
  if (checker == nullptr && !kind.missing_checker_error.empty())
    table.refuse(kind.missing_checker_error);
  if (checker != nullptr &&
      (checker->kind != Node::Kind::scalar || checker->value != Value(false))) {
    fingerprint += add_referee_command(game, *checker, kind.checker_arguments, {.folder = game.dir},
                                       request.files);
  }
  if (const Node* node = table.find("inputs")) fingerprint += add_inputs(game, *node);
  game.version = hash_of(fingerprint).substr(0, 12);
  return game;
}

void check_placeholders(const GameSetup& setup) {
  const RefereeKind& kind = external::referee_kind(setup.game.kind);
  if (kind.from_package) {
    if (setup.settings.empty()) return;
    throw InputError("a problem package has no settings");
  }
  Strings known = kind.placeholders;
  known.insert(known.end(), {"seed", "case", "seats"});
  for (const auto& setting : setup.settings) known.push_back(lower_case(setting.first));
  for (const std::string& name : external::placeholders_in(setup.game.command)) {
    if (contains(known, name)) continue;
    throw InputError("in the referee's command: " + unknown_word("placeholder", name, known));
  }
}

void adapt_to_referee(Tournament& tournament, const std::vector<EntrantRequest>& requests) {
  const GameSpec& game = tournament.game;
  if (const std::uint64_t cases = external::fixed_cases(game); cases != 0) {
    if (tournament.judging && tournament.judging->only_test > cases) {
      refuse_at("--test", game.name + " has only " + plural(cases, "test"));
    }
    tournament.rounds = std::min(tournament.rounds, cases);
    if (tournament.judging && tournament.batch_size != 1) {
      throw InputError("each case of " + game.name + " is one test of one round");
    }
  }
  check_clocks(tournament, requests);
  if (external::runs_players_through_us(game)) return;
  bool has_limits = tournament.limits != Limits{};
  for (const EntrantRequest& request : requests) {
    has_limits = has_limits || request.limits != Limits{};
    if (!request.sandbox.value_or(false)) continue;
    refuse_at(
        request.location,
        fmt::format(
            "{} cannot be sandboxed, because the referee's command has no {{p1}} or {{players}}, "
            "so the referee finds the players itself; set sandbox = false to run it unconfined",
            in_quotes(request.name)));
  }
  if (has_limits)
    log_warning("the referee's command has no {p1} or {players}, so our limits are not enforced");
}

}  // namespace tourney::setup
