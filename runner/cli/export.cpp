// tourney export: writes the files of a stored round, or of a stored version, into a folder. With
// --format it writes rounds to one file, in a format of their game.
#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <iostream>
#include <map>

#include "analysis/decode_round.hpp"
#include "analysis/round_export.hpp"
#include "cli/result_options.hpp"
#include "core/errors.hpp"
#include "core/files.hpp"
#include "core/log.hpp"
#include "core/parsing.hpp"
#include "core/text.hpp"
#include "roster/stored_versions.hpp"

namespace tourney::cli {
namespace {

using ExportedFiles = std::map<std::string, db::StoredFile>;  // by name

// A plugin's game stores only the moves, so the dialogue is computed from them.
ExportedFiles decoded_files(const db::StoredRound& stored, const GameSpec& game) {
  DecodeOptions options;
  for (const db::StoredEntry& entry : stored.seats) options.protocols.push_back(entry.protocol);
  worker::WorkerClient client;
  const DecodedReplay replay = analysis::decode_round(client, stored, game, options);
  if (replay.truncated) log_warning("the round is too long to write whole");
  ExportedFiles files;
  for (const Step& step : replay.steps) {
    if (step.seat >= 0) files["moves.txt"].bytes += fmt::format("{} {}\n", step.seat, step.text);
    for (unsigned seat = 0; seat < step.dialogue.size(); ++seat) {
      for (std::string_view rest = step.dialogue[seat]; !rest.empty();) {
        const std::string_view line = take_line(rest);
        files[seat_file_name(seat, line.starts_with('>') ? "stdin" : "stdout")]
            .bytes.append(line.substr(std::min<std::size_t>(2, line.size())))
            .push_back('\n');
      }
    }
  }
  for (const SeatRow& row : stored.round.seats) {
    if (row.evidence) files[seat_file_name(row.seat, "stderr")].bytes = row.evidence->errors;
  }
  return files;
}

ExportedFiles recorded_files(const db::Reader& reader, const db::StoredRound& stored) {
  ExportedFiles files;
  files[whole_log_name].bytes = stored.round.replay;
  const std::vector<RoundFile> kept = reader.round_files(stored.pairing.id, stored.round.row.index);
  if (kept.empty()) log_warning("only the log was stored with this round");
  // An empty stream is not stored.
  for (unsigned seat = 0; seat < stored.seats.size() && !kept.empty(); ++seat) {
    for (const char* stream : {"stdin", "stdout", "stderr"}) files[seat_file_name(seat, stream)];
  }
  for (const RoundFile& file : kept) {
    files[file.name].bytes = content_of(file);
    if (file.dropped == 0) continue;
    log_warning("{} lacks {} in its middle; to keep more, raise `max_log` and play again",
                printable_line(file.name), size_text(file.dropped));
  }
  return files;
}

class ExportCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.text({"WHAT", "A round's id, or a version such as mine@3"}, what_);
    arguments.text({"--output,-o", "The folder to write into; with --format, the file", "PATH"},
                   output_);
    arguments.text(
        {"--format", "Write the round, or else the whole tournament, in a format of the game",
         "FORMAT"},
        format_);
    tournament_.declare(arguments);
    arguments.flag({"--force", "Replace files that are already there"}, force_);
    game_.declare(arguments);
  }

  int run(const Invocation& invocation) override {
    if (format_.empty() && (what_.empty() || output_.empty())) {
      throw InputError("name a round or a version and give --output DIR, or give --format");
    }
    if (tournament_.given() && !what_.empty()) {
      throw InputError("--tournament chooses all of its rounds, so leave out " + in_quotes(what_));
    }
    invocation.check_output(output_);
    const db::Reader reader(invocation.database);
    if (format_.empty()) {
      write_folder(reader, invocation);
    } else {
      write_in_format(reader, invocation);
    }
    return exit_done;
  }

 private:
  void check_free(const fs::path& path, const char* kind) const {
    std::error_code ignored;
    if (force_ || !exists(fs::symlink_status(path, ignored))) return;
    throw InputError(fmt::format("{} is already there; choose another {}, or give --force",
                                 printable_line(path.string()), kind));
  }

  void write_in_format(const db::Reader& reader, const Invocation& invocation) const {
    std::optional<db::StoredRound> round;
    if (!what_.empty()) {
      const auto id = number_in<std::int64_t>(what_);
      if (!id)
        throw InputError("--format writes rounds, but " + in_quotes(what_) + " is no round's id");
      round = reader.round(*id);
    }
    const db::StoredTournament tournament = round ? round->tournament : tournament_.get(reader);
    analysis::RoundExport rounds(reader, tournament, game_.require(tournament.game, invocation),
                                 format_);
    const bool to_file = !output_.empty() && output_ != "-";
    std::ofstream file;
    if (to_file) {
      check_free(output_, "file");
      file.open(output_, std::ios::binary);
    }
    std::ostream& out = to_file ? file : std::cout;
    const auto write = [&](const std::string& text) {
      if (!(out << text).flush()) throw_file_error(to_file ? output_ : "stdout", "write");
    };
    write("");
    const std::uint64_t count = round ? rounds.write_one(*round, write) : rounds.write_all(write);
    if (to_file) fmt::print("wrote {} ({})\n", printable_line(output_), plural(count, "round"));
  }

  void write_folder(const db::Reader& reader, const Invocation& invocation) const {
    std::vector<db::StoredFile> files;
    if (const auto id = number_in<std::int64_t>(what_)) {
      const db::StoredRound stored = reader.round(*id);
      const GameSpec game = game_.require(stored.tournament.game, invocation);
      for (auto& [name, file] :
           game.is_plugin() ? decoded_files(stored, game) : recorded_files(reader, stored)) {
        files.emplace_back(std::move(file)).name = name;
      }
    } else {
      files = roster::files_of_version(reader, reader.version(what_));
      if (files.empty()) throw InputError(what_ + " has no files of its own");
    }
    for (const db::StoredFile& file : files) {
      invocation.check_output(fs::path(output_) / file.name);
      check_free(fs::path(output_) / file.name, "folder");
    }
    roster::write_stored_files(files, output_);
    for (const db::StoredFile& file : files) {
      fmt::print("wrote {} ({})\n",
                 printable_line((fs::path(output_) / file.name).lexically_normal().string()),
                 size_text(file.bytes.size()));
    }
  }

  std::string what_;
  std::string output_;
  std::string format_;
  TournamentOption tournament_;
  bool force_ = false;
  GameOption game_;
};

const Registration<ExportCommand> export_command(
    {"export", "Read",
     "Write a round's or a version's files, or rounds in a format of their game"});

}  // namespace
}  // namespace tourney::cli
