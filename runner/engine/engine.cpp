#include "engine/engine.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "core/errors.hpp"
#include "core/interrupt.hpp"
#include "engine/ledger.hpp"
#include "engine/supervisor.hpp"
#include "process/cores.hpp"

namespace tourney {
namespace {

// After an error, what was played whole is still good. If the database is what failed, this fails
// too, and the first error is the one to report.
void keep_what_is_played(Ledger& ledger) {
  try {
    ledger.close();
  } catch (const Failure& failure) {
    spdlog::debug(failure.what());
  }
}

}  // namespace

RunSummary run_tournament(const Tournament& tournament, const RunOptions& options) {
  catch_interrupts();
  Ledger ledger(tournament, options);
  try {
    if (options.executor) {
      options.executor(ledger);
    } else {
      const unsigned fitting = std::max(1U, allowed_core_count() / std::max(1U, tournament.cores));
      supervise(ledger, options.jobs != 0 ? options.jobs : fitting);
    }
  } catch (...) {
    keep_what_is_played(ledger);
    throw;
  }
  return ledger.close();
}

}  // namespace tourney
