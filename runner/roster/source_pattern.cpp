#include "roster/source_pattern.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>

#include "core/files.hpp"
#include "core/text.hpp"
#include "sources/file_set.hpp"

namespace tourney::roster {

namespace {

bool has_wildcard(const std::string& text) {
  return text.find_first_of("*?[") != std::string::npos;
}

// Replaces each {name}, and notes that in `variant`. Other braces, as in JSON or ${HOME}, are plain
// text.
void fill_parameters(std::string& word, config::ParamVariant& variant) {
  const config::LocatedValues& params = variant.params;
  for (std::size_t open = 0; (open = word.find('{', open)) != std::string::npos;) {
    const std::size_t close = word.find('}', open);
    if (close == std::string::npos) break;
    const auto param = params.find(word.substr(open + 1, close - open - 1));
    if (param == params.end() || (open > 0 && word[open - 1] == '$')) {
      ++open;
      continue;
    }
    std::string value = to_text(param->second.value);
    // To a compiler, 1 / 2 is not 1.0 / 2.
    if (std::holds_alternative<double>(param->second.value) &&
        value.find_first_not_of("-0123456789") == std::string::npos) {
      value += ".0";
    }
    word.replace(open, close + 1 - open, value);
    open += value.size();
    variant.filled_in.insert(param->first);
  }
}

}  // namespace

bool has_pattern(const EntrantRequest& request) {
  const fs::path literal = fs::path(request.folder) / request.dir / request.source;
  return has_wildcard(request.source) && !is_file(literal) && !is_folder(literal);
}

std::vector<PatternMatch> matches_of(const EntrantRequest& request) {
  const fs::path folder = fs::path(request.folder) / request.dir;
  std::vector<PatternMatch> found{{}};
  for (const fs::path& part : fs::path(request.source)) {
    std::vector<PatternMatch> deeper;
    for (const PatternMatch& so_far : found) {
      std::error_code ignored;
      if (!has_wildcard(part)) {
        const fs::path path = so_far.path / part;
        const fs::path fixed = so_far.matched.empty() ? path : so_far.fixed;
        if (exists(folder / path, ignored)) deeper.push_back({path, so_far.matched, fixed});
        continue;
      }
      for (const auto& entry : fs::directory_iterator(folder / so_far.path, ignored)) {
        const fs::path name = entry.path().filename();
        if (fnmatch(part.c_str(), name.c_str(), FNM_PERIOD) != 0 || sources::is_clutter(name))
          continue;
        deeper.push_back({so_far.path / name, so_far.matched / name, so_far.fixed});
        if (deeper.size() > sources::max_entrant_files) {
          refuse_at(request.location,
                    fmt::format("{} matches more than {}", in_quotes(request.source),
                                plural(sources::max_entrant_files, "file")));
        }
      }
    }
    found = std::move(deeper);
  }
  const sources::FileSet ignoring(folder, {request.ignore});
  std::erase_if(found, [&](const PatternMatch& match) { return ignoring.excludes(match.path); });
  std::ranges::sort(found, {}, &PatternMatch::path);
  return found;
}

bool has_link_in_path(const PatternMatch& match, const fs::path& folder) {
  fs::path path = match.path.has_filename() ? match.path : match.path.parent_path();
  for (; path != match.fixed && path.has_filename(); path = path.parent_path()) {
    if (is_symlink(folder / path)) return true;
  }
  return false;
}

std::string short_name(const PatternMatch& match, const fs::path& folder) {
  fs::path name = match.matched;
  const bool ends_in_file =
      is_file(folder / match.path) && name.filename() == match.path.filename();
  return ends_in_file ? name.replace_extension() : name;
}

std::vector<EntrantRequest> expand_parameters(const EntrantRequest& request) {
  EntrantRequest common = request;
  common.variants.clear();
  std::vector<EntrantRequest> requests;
  for (const config::ParamVariant& variant : request.variants) {
    EntrantRequest& copy = requests.emplace_back(common);
    copy.variants = {variant};
    config::ParamVariant& own = copy.variants.front();
    std::vector lists{&copy.command, &copy.build};
    for (auto& language : copy.flags) lists.push_back(&language.second);
    for (auto* words : lists) {
      for (std::string& word : *words) fill_parameters(word, own);
    }
    for (auto& variable : copy.env) fill_parameters(variable.second, own);
    // All variants have the same parameter names, so no other would fill anything.
    if (own.filled_in.empty()) return {request};
  }
  return requests;
}

}  // namespace tourney::roster
