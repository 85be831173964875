#include "schedule/format.hpp"

#include <fmt/core.h>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "schedule/pairing.hpp"

namespace tourney {

#define TOURNEY_FORMAT(make) Format make();
#include "format_list.inc"
#undef TOURNEY_FORMAT

namespace {

const std::vector<Format>& all_formats() {
  static const std::vector<Format> formats{
#define TOURNEY_FORMAT(make) make(),
#include "format_list.inc"  // NOLINT(readability-duplicate-include)
#undef TOURNEY_FORMAT
  };
  return formats;
}

}  // namespace

std::vector<std::string> format_names() {
  std::vector<std::string> names;
  for (const Format& format : all_formats()) names.emplace_back(format.name);
  return names;
}

const Format& format_called(const std::string& name) {
  for (const Format& format : all_formats()) {
    if (format.name == name) return format;
  }
  throw InputError(fmt::format("unknown format \"{}\"{}", name, suggestion(name, format_names())));
}

bool is_staged(const std::string& format) { return format_called(format).staged; }

std::optional<Stage> next_stage(const Tournament& tournament,
                                const std::vector<PlayedStage>& played) {
  const Format& format = format_called(tournament.format);
  if (!format.staged && !played.empty()) return std::nullopt;
  Stage stage = format.next(tournament, played);
  if (stage.pairings.empty()) return std::nullopt;
  for (Pairing& pairing : stage.pairings) pairing.stage = played.size();
  return stage;
}

}  // namespace tourney
