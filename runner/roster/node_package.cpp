#include "roster/node_package.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "roster/source_text.hpp"

namespace tourney {
namespace fs = std::filesystem;

namespace {

// A broken file is for Node to complain about.
std::string node_package_field(const std::string& path, const char* key) {
  const auto package = nlohmann::json::parse(source_text(path), nullptr, false);
  const auto field = package.find(key);
  return field != package.end() && field->is_string() ? field->get<std::string>() : "";
}

}  // namespace

std::string node_package_main(const FileSet& files) {
  const auto package = files.paths().find("package.json");
  if (package == files.paths().end()) return "";
  return fs::path(node_package_field(package->second, "main")).lexically_normal();
}

std::string outside_module_package(const FileSet& files) {
  const auto& paths = files.paths();
  const auto script = std::find_if(paths.begin(), paths.end(),
                                   [](const auto& file) { return file.first.ends_with(".js"); });
  if (script == paths.end()) return "";
  for (fs::path folder = script->second; folder.has_relative_path();) {
    folder = folder.parent_path();
    std::string package = folder / "package.json";
    if (!is_file(package)) continue;
    const bool is_own = std::any_of(paths.begin(), paths.end(),
                                    [&](const auto& file) { return file.second == package; });
    if (!is_own && node_package_field(package, "type") == "module") return package;
    break;
  }
  return "";
}

}  // namespace tourney
