#include "config/entrant_table.hpp"

#include <fmt/format.h>

#include "config/pass_mark.hpp"
#include "config/sweep.hpp"
#include "config/tournament_keys.hpp"
#include "core/parsing.hpp"
#include "core/text.hpp"

namespace tourney::config {
namespace {

void refuse_together(const Node& table, const char* key, const Strings& others) {
  if (!table.has(key)) return;
  for (const std::string& other : others) {
    if (const Node* node = table.find(other)) {
      node->refuse(fmt::format("an entrant cannot have both `{}` and `{}`", key, other));
    }
  }
}

// Returns the key that says what the entrant is.
const Node& check_entrant_keys(const Node& table) {
  table.check_keys({"name",    "strategy", "plugin", "command",  "source", "version", "build",
                    "dir",     "files",    "ignore", "protocol", "params", "limits",  "isolate",
                    "sandbox", "env",      "ponder", "entry",    "flags",  "roster",  "pass"});
  refuse_together(table, "version",
                  {"strategy", "plugin", "command", "source", "build", "dir", "files", "ignore",
                   "protocol", "params", "limits", "env", "ponder"});
  refuse_together(table, "command", {"strategy", "plugin"});
  refuse_together(table, "plugin", {"protocol"});
  refuse_together(table, "strategy", {"protocol"});
  for (const char* key : {"entry", "flags"})
    refuse_together(table, key, {"version", "command", "build"});
  const Node* entry = table.find("entry");
  if (entry != nullptr && !table.has("source")) entry->refuse("`entry` goes with `source`");
  const Node* roster = table.find("roster");
  if (roster != nullptr && !table.has("source")) roster->refuse("`roster` goes with `source`");
  const Node* build = table.find("build");
  if (build == nullptr) refuse_together(table, "source", {"plugin"});
  if (build != nullptr && !table.has("command") && !table.has("plugin")) {
    build->refuse("`build` needs a `command` or a `plugin`, to say what it makes");
  }
  for (const char* key : {"version", "command", "plugin", "source"}) {
    if (const Node* node = table.find(key)) return *node;
  }
  refuse_together(table, "strategy", {"dir", "files", "ignore"});
  if (const Node* node = table.find("strategy")) return *node;
  table.refuse("an entrant needs a `strategy`, `plugin`, `command`, `source` or `version`");
}

std::map<std::string, std::string> read_env(const Node& table) {
  constexpr std::size_t max_bytes = 16 * kib;
  std::map<std::string, std::string> env;
  std::size_t bytes = 0;
  for (const Node& node : table.entries()) {
    const std::string& name = node.key;
    if (name.empty() || contains(name, '=') || printable_line(name) != name) {
      node.refuse("env: " + in_quotes(name) + " cannot be the name of a variable");
    }
    if (name.starts_with("TOURNEY_")) node.refuse("env: tourney sets the TOURNEY_ names itself");
    env[name] = to_text(node.scalar());
    bytes += name.size() + env[name].size();
    if (bytes > max_bytes) node.refuse("env is larger than the limit of " + size_text(max_bytes));
  }
  return env;
}

// `node` holds the flags for all languages, or a table with the flags of each language.
std::map<std::string, Strings> read_flags(const Node& node, const Strings& languages) {
  const auto words = [](const Node& list) {
    return list.kind == Node::Kind::list && list.items.empty() ? Strings{} : list.command();
  };
  std::map<std::string, Strings> flags;
  if (node.kind != Node::Kind::table) {
    for (const std::string& language : languages) flags[language] = words(node);
    return flags;
  }
  for (const Node& entry : node.entries()) {
    // TOML would need quotes around c++.
    const std::string* language =
        find_spelling(lower_case(entry.key) == "cpp" ? "c++" : entry.key, languages);
    if (language == nullptr)
      entry.refuse("flags: " + unknown_word("language", entry.key, languages));
    flags[*language] = words(entry);
  }
  return flags;
}

}  // namespace

const std::vector<Node>& entrant_tables(const Document& document) {
  const Node* list = document.root.find("entrant");
  if (list == nullptr) document.root.refuse("there is no [[entrant]]");
  if (list->kind != Node::Kind::list) list->refuse("write [[entrant]], with two pairs of brackets");
  return list->items;
}

bool has_tunables(const Document& document) {
  const Node* list = document.root.find("entrant");
  return list != nullptr && std::ranges::any_of(list->items, [](const Node& table) {
           const Node* params = table.kind == Node::Kind::table ? table.find("params") : nullptr;
           return params != nullptr && std::ranges::any_of(params->items, is_tunable);
         });
}

EntrantRequest read_entrant(const Node& table, const Document& document, Languages languages) {
  EntrantRequest request{.location = check_entrant_keys(table).location, .folder = document.folder};
  for (const Node* scope : {&document.root, &table}) {
    if (const Node* node = scope->find("sandbox")) request.sandbox = node->boolean();
    scope->read("isolate", request.isolate);
  }
  table.read("strategy", request.strategy);
  table.read("plugin", request.plugin);
  if (const Node* node = table.find("command")) request.command = node->command();
  table.read("source", request.source);
  if (const Node* node = table.find("build")) request.build = node->command();
  table.read("entry", request.entry);
  if (const Node* node = table.find("flags")) {
    if (request.source.empty() && !languages.is_source(request.plugin)) {
      node->refuse("`flags` goes with `source`, or with a `plugin` that is a source");
    }
    request.flags = read_flags(*node, languages.names);
  }
  table.read("dir", request.dir);
  if (const Node* node = table.find("files")) request.files = node->texts();
  if (const Node* node = table.find("ignore")) request.ignore = node->texts();
  if (const Node* node = table.find("protocol")) {
    request.protocol = node->text();
    request.protocol_location = node->location;
  }
  if (const Node* node = table.find("env")) request.env = read_env(*node);
  table.read("ponder", request.ponder);
  if (const Node* node = table.find("roster")) {
    request.roster = node->text();
    request.roster_location = node->location;
  }
  if (const Node* node = table.find("pass")) {
    request.pass_mark = node->with_location(
        [written = to_text(node->scalar())] { return parse_pass_mark(written); });
  }
  request.tunables = read_tunables(table.find("params"));
  LocatedValues starts;
  for (const Tunable& tunable : request.tunables)
    starts[tunable.name] = {tunable.start, tunable.location};
  request.variants = expand_sweeps(table.find("params"), starts);
  request.limits = read_limits(table.find("limits"));
  if (const Node* node = table.find("name")) request.name = node->name();
  return request;
}

}  // namespace tourney::config
