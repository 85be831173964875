#include "packages/kattis_package.hpp"

#include "core/parsing.hpp"
#include "core/text.hpp"
#include "packages/kattis_test_data.hpp"
#include "packages/yaml_file.hpp"

namespace tourney::packages {
namespace {

constexpr double max_limit = 1e6;  // seconds or MiB

std::optional<double> limit_at(const YAML::Node& map, const char* key) {
  const YAML::Node node = yaml_at(map, key);
  if (node.IsNull()) return std::nullopt;
  const auto number = node.as<double>();
  if (number > 0 && number <= max_limit) return number;
  refuse_yaml(node, fmt::format("{} must be above 0 and at most {}", key, max_limit));
}

std::optional<Duration> as_seconds(std::optional<double> seconds) {
  return seconds ? std::optional(Duration(std::llround(*seconds * 1e9))) : std::nullopt;
}

PackageFormat format_of(const YAML::Node& root) {
  const YAML::Node node = yaml_at(root, "problem_format_version");
  const auto version = node.IsNull() ? "legacy" : node.as<std::string>();
  if (version == "legacy" || version == "legacy-icpc") return PackageFormat::legacy;
  // DOMjudge writes "draft" for what became 2025-09.
  if (version.starts_with("2025-09") || version.starts_with("2023-07") || version == "draft") {
    return PackageFormat::v2025;
  }
  refuse_yaml(node, "problem_format_version " + excerpt_of(version) + " is not supported");
}

// Returns whether the problem must have a validator of its own.
bool read_type(const YAML::Node& root, Package& package) {
  Strings type = yaml_words(yaml_at(root, "type"));
  for (const std::string& word : yaml_words(yaml_at(root, "validation"))) type.push_back(word);
  const Strings known{"pass-fail", "scoring", "interactive", "multi-pass",
                      "custom",    "default", "score"};
  for (const std::string& word : type) {
    if (!contains(known, word)) refuse_yaml(root, excerpt_of(word) + " problems are not supported");
  }
  package.interactive = contains(type, "interactive");
  if (contains(type, "multi-pass")) {
    package.max_passes = static_cast<std::uint32_t>(
        limit_at(yaml_at(root, "limits"), "validation_passes").value_or(2));
  }
  package.scored = contains(type, "scoring") || contains(type, "score");
  package.needs_scores = contains(type, "score");
  package.reads_scores =
      package.format == PackageFormat::legacy ? package.needs_scores : package.scored;
  for (const char* key : {"grading", "scoring"}) {
    if (contains(yaml_words(yaml_at(yaml_at(root, key), "objective")), "min"))
      package.minimises = true;
  }
  return package.interactive || contains(type, "multi-pass") || contains(type, "custom");
}

void read_constants(const YAML::Node& constants, Package& package) {
  const auto add = [&](const std::string& name, const YAML::Node& value) {
    package.constants["{{" + name + "}}"] = value.as<std::string>();
  };
  for (const auto& constant : constants) {
    const auto name = constant.first.as<std::string>();
    const YAML::Node value =
        constant.second.IsMap() ? yaml_at(constant.second, "value") : constant.second;
    add(name, value);
    add(name + ".value", value);
    if (!constant.second.IsMap()) continue;
    for (const auto& variant : constant.second)
      add(name + "." + variant.first.as<std::string>(), variant.second);
  }
}

void read_package_limits(const YAML::Node& limits, Package& package) {
  package.limits.batch_time = as_seconds(limit_at(limits, "time_limit"));
  package.limits.memory = std::llround(limit_at(limits, "memory").value_or(2048) * mib);
  package.output_limit = std::llround(limit_at(limits, "output").value_or(8) * mib);
  package.validation_time = as_seconds(limit_at(limits, "validation_time"));
  package.time_resolution = limit_at(limits, "time_resolution").value_or(1);
  if (package.format == PackageFormat::legacy) {
    package.time_multiplier = limit_at(limits, "time_multiplier").value_or(5);
    return;
  }
  const YAML::Node multipliers = yaml_at(limits, "time_multipliers");
  package.time_multiplier = limit_at(multipliers, "ac_to_time_limit").value_or(2);
  package.timeout_margin = limit_at(multipliers, "time_limit_to_tle").value_or(1.5);
}

// DOMjudge has the limit alone in a file, or as `timelimit = '2'` in an INI file.
std::optional<Duration> read_domjudge_time_limit(const std::string& path, std::string_view key) {
  std::string text = replaced(read_optional_file(path).value_or(""), byte_order_mark, "");
  text = lower_case(replaced(replaced(text, "\r\n", "\n"), "\r", "\n"));
  std::size_t number = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = trimmed(take_line(rest));
    ++number;
    const std::size_t equals = line.find('=');
    if (line.empty() || (!key.empty() && trimmed(line.substr(0, equals)) != key)) continue;
    const std::string value = replaced(replaced(line.substr(equals + 1), "'", ""), "\"", "");
    const double seconds = number_in<double>(trimmed(value)).value_or(0);
    if (seconds > 0 && seconds <= max_limit) return as_seconds(seconds);
    throw InputError(fmt::format("{}:{}: this is no number of seconds", path, number));
  }
  return std::nullopt;
}

// Many packages that name a newer format still score their groups in the legacy way.
bool has_legacy_grading(const std::string& folder) {
  bool found = false;
  for (const char* name : {"/data/testdata.yaml", "/data/secret/testdata.yaml"}) {
    read_yaml(folder + name, [&](const YAML::Node& keys) {
      for (const char* key : {"on_reject", "grading", "grader_flags", "accept_score", "range"})
        found = found || keys[key].IsDefined();
    });
  }
  return found;
}

// The one program in a folder such as `graders`, or "".
std::string only_program_in(const std::string& folder) {
  const Strings listed = entries_of(folder);
  if (listed.size() <= 1) return listed.empty() ? "" : listed[0];
  throw InputError(fmt::format("{}: it must hold one program, not {}", folder, listed.size()));
}

std::string find_validator(const std::string& folder) {
  const Strings own = entries_of(folder + "/output_validator");
  if (own.size() == 1 && is_folder(own[0])) return own[0];
  return own.empty() ? only_program_in(folder + "/output_validators")
                     : folder + "/output_validator";
}

}  // namespace

Package read_kattis_package(const std::string& folder) {
  Package package{.folder = folder, .settings_files = {folder + "/problem.yaml"}};
  Strings flags;
  bool needs_validator = false;
  read_yaml(folder + "/problem.yaml", [&](const YAML::Node& problem) {
    package.format = format_of(problem);
    needs_validator = read_type(problem, package);
    read_constants(yaml_at(problem, "constants"), package);
    read_package_limits(yaml_at(problem, "limits"), package);
    flags = yaml_words(yaml_at(problem, "validator_flags"));
  });
  std::optional<Duration>& time = package.limits.batch_time;
  if (!time) time = read_domjudge_time_limit(folder + "/.timelimit", "");
  if (!time) time = read_domjudge_time_limit(folder + "/domjudge-problem.ini", "timelimit");
  if (!entries_of(folder + "/static_validator").empty()) {
    throw InputError(folder + "/static_validator: static validators are not supported");
  }
  if (needs_validator || package.format != PackageFormat::legacy)
    package.validator = find_validator(folder);
  if (needs_validator && package.validator.empty())
    throw InputError(folder + ": there is no output validator");
  if (package.scored && has_legacy_grading(folder)) package.format = PackageFormat::legacy;
  read_test_data(package, flags);
  if (package.cases.empty()) throw InputError(folder + ": data/secret holds no .in file");
  if (contains(transformed(package.groups, &TestGroup::aggregation), Aggregation::custom_grader)) {
    package.grader = only_program_in(folder + "/graders");
    if (package.grader.empty())
      throw InputError(folder + ": a group has `grading: custom`, but graders/ holds no program");
  }
  return package;
}

}  // namespace tourney::packages
