// What `tourney judge` says of one program.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "db/store.hpp"
#include "report/grades.hpp"
#include "report/table.hpp"

namespace tourney {

struct Judgement {
  std::optional<std::string> build_failure;
  std::vector<TestResult> tests;
  std::uint64_t tests_asked = 0;
  std::uint64_t rounds_per_test = 0;
  std::string position;  // at the end of the first failed round

  const TestResult* first_failure() const;
  Verdict verdict() const;
};

// Of the tournament's first entrant.
Judgement judgement_of(const Reader& reader, const Tournament& tournament,
                       const Enrolment& enrolment);
// `commands` are named, and lead on from the first failure.
void print_judgement(const Judgement& judgement,
                     const std::vector<std::pair<std::string, std::string>>& commands,
                     OutputFormat format);

}  // namespace tourney
