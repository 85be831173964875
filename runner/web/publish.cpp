#include "web/publish.hpp"

#include <fmt/format.h>

#include "core/errors.hpp"
#include "core/interrupt.hpp"
#include "core/text.hpp"
#include "db/database_files.hpp"
#include "report/table.hpp"
#include "web/published_pages.hpp"
#include "web/site_folder.hpp"
#include "web/site_secret.hpp"

namespace tourney::web {
namespace {

constexpr const char* own_folder_advice = "give the site a folder of its own";

report::Table empty_link_table() { return {{"entrant", "student", "student_id", "alias", "page"}}; }

void write_round_ids(const std::string& path, const std::map<std::int64_t, std::int64_t>& ids) {
  report::Table table{{"round_on_page", "round_id"}};
  for (const auto& [shown, real] : ids) table.rows.push_back({shown, real});
  replace_file(path, report::to_text(table, report::OutputFormat::csv), Readers::owner);
}

std::string links_path(const std::string& database, const PublishOptions& options) {
  return options.links.empty() ? db::PublisherFiles(database).links : options.links;
}

void require_outside(const SiteFolder& folder, const std::string& path, const char* what,
                     const char* remedy) {
  if (!folder.holds(path)) return;
  throw InputError(fmt::format("{}: {} would be inside the site, where anyone could read it: {}",
                               printable_line(path), what, remedy));
}

}  // namespace

void check_publish_options(const std::string& database, const PublishOptions& options) {
  if (options.folder.empty()) throw InputError("the site needs a folder");
  const SiteFolder folder(options.folder);
  const std::string links = links_path(database, options);
  const db::PublisherFiles own(database);
  require_outside(folder, database, "the database", own_folder_advice);
  require_outside(folder, own.secret, "the secret", own_folder_advice);
  require_outside(folder, links, "the list of links", "name another file with --links");
  folder.check_own_files();

  const fs::path real_links = resolved_path(links);
  if (!is_folder(real_links.parent_path()))
    throw InputError(printable_line(links) + ": its folder does not exist");
  const std::string heading = report::to_text(empty_link_table(), report::OutputFormat::csv);
  const std::string start = read_file_start(links, heading.size());
  const bool is_taken = db::belongs_to_database(links, database) ||
                        real_links == resolved_path(own.round_ids) ||
                        (fs::exists(real_links) && !is_file(real_links));
  if (is_taken || (!start.empty() && start != heading)) {
    throw InputError(printable_line(links) +
                     " is not a list of links as tourney writes it, and would be lost: name "
                     "another file with --links");
  }
}

std::int64_t tournament_of_site(const std::string& database, const PublishOptions& options) {
  const db::Reader reader(database);
  check_publish_options(database, options);
  const SiteFolder folder(options.folder);
  const std::string name = SiteSecret(db::PublisherFiles(database).secret)
                               .tournament(folder.path(), is_file(folder.public_page()));
  if (name.empty()) return reader.tournament("").id;
  std::optional<std::int64_t> newest;
  for (const db::StoredTournament& tournament : reader.tournaments()) {
    if (printable_line(tournament.name) == name) newest = tournament.id;
  }
  if (newest) return *newest;
  throw InputError(fmt::format(
      "{} shows the tournament \"{}\", which {} no longer has: name another with --tournament",
      printable_line(options.folder), name, printable_line(database)));
}

PublishSummary publish(const std::string& database, std::int64_t tournament,
                       const PublishOptions& options) {
  check_publish_options(database, options);
  SiteFolder folder(options.folder);
  // Taken before the database is read, so that an older state never replaces a newer one.
  SiteSecret secret(db::PublisherFiles(database).secret);
  const db::Reader reader(database);
  const analysis::TournamentReader source(reader, reader.tournament(tournament));
  if (const std::string& config = source.tournament.config_path; is_file(config))
    require_outside(folder, config, "the config", own_folder_advice);

  PublishSummary summary{folder.public_page(), links_path(database, options)};
  summary.aliases =
      options.aliases.value_or(secret.has_aliases(folder.path()) || folder.shows_aliases());
  secret.set_aliases(folder.path(), summary.aliases);
  secret.set_tournament(folder.path(), source.tournament.name);
  PublishedPages pages(source, secret, summary.aliases, options.loadable_game);
  secret.save();

  folder.create();
  summary.written += folder.write_public(pages.public_page(), summary.aliases);
  report::Table links = empty_link_table();
  std::set<std::string> page_names;
  for (const db::StoredEntry* entry : pages.entrants()) {
    throw_if_interrupted();
    const std::string& name = entry->version.name;
    const std::string page_name = secret.page_name(name);
    summary.written += folder.write_private(page_name, pages.private_page(name));
    page_names.insert(page_name);
    links.rows.push_back({name, entry->submission.student, entry->submission.student_id,
                          summary.aliases ? pages.public_name(name) : "",
                          SiteFolder::private_link(page_name)});
  }
  summary.private_pages = page_names.size();
  summary.removed = folder.remove_private_except(page_names);
  replace_file(resolved_path(summary.links), report::to_text(links, report::OutputFormat::csv),
               Readers::owner);
  if (summary.aliases) {
    summary.round_ids = db::PublisherFiles(database).round_ids;
    write_round_ids(summary.round_ids, pages.round_ids());
  }
  summary.replay_problem = pages.replay_problem();
  return summary;
}

}  // namespace tourney::web
