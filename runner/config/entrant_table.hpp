// Reads one [[entrant]] table of a config.
#pragma once

#include <string>

#include "config/document.hpp"
#include "config/entrant_request.hpp"

namespace tourney::config {

// The languages for which an entrant may give `flags`.
struct Languages {
  const Strings& names;
  bool (*is_source)(const std::string& path);
};

// Refuses a config that has none.
const std::vector<Node>& entrant_tables(const Document& document);
// Whether some entrant has a parameter to tune.
bool has_tunables(const Document& document);

// Applies the config's own `sandbox` and `isolate` too. The caller must look up a `version`.
EntrantRequest read_entrant(const Node& table, const Document& document, Languages languages);

}  // namespace tourney::config
