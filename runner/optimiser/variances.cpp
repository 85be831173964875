#include "optimiser/variances.hpp"

namespace tourney::optimiser {
namespace {

std::size_t index_of(TermKind kind) { return static_cast<std::size_t>(kind); }

}  // namespace

Priors::Priors(const Problem& problem) {
  // As if the start were a sixth of each range from the best point, and 60 Elo below it.
  const double curvature =
      (problem.is_share ? 12 : 16) / static_cast<double>(problem.dimensions.size());
  usual_[index_of(TermKind::bowl)] = square(curvature);
  usual_[index_of(TermKind::slope)] = square(curvature / 2);
  usual_[index_of(TermKind::curve)] = square(curvature);
  // The other kinds are relative to the frame's effects. Scores can show finer detail than games.
  usual_[index_of(TermKind::cross)] = 1;
  usual_[index_of(TermKind::skew)] = 0.015;
  usual_[index_of(TermKind::bend)] = 0.008;
  usual_[index_of(TermKind::step)] = problem.is_share ? 1e-4 : 0.01;
  usual_[index_of(TermKind::radial)] = 0.02;
  usual_[index_of(TermKind::tilt)] = 0.005;
  usual_[index_of(TermKind::bump)] = problem.is_share ? 2e-4 : 0.01;
  of_kind_ = usual_;
}

double Priors::mean(const Term& term) const {
  return term.kind == TermKind::bowl ? std::sqrt(usual_[index_of(TermKind::bowl)]) : 0;
}

double Priors::variance(const Term& term) const {
  const double of_group = term.group < of_group_.size() ? of_group_[term.group] : 1;
  return std::max(term.variance * of_kind_[index_of(term.kind)] * of_group, term.least_variance);
}

void Priors::update(const std::vector<Term>& terms, const std::vector<Evidence>& evidence) {
  of_group_.resize(terms.back().group + 1, 1);
  std::array<Evidence, term_kinds> kinds{};
  for (std::size_t i = 0; i < terms.size(); ++i) {
    Evidence& kind = kinds[index_of(terms[i].kind)];
    kind.squares += evidence[i].squares / terms[i].variance / of_group_[terms[i].group];
    kind.freedom += evidence[i].freedom;
  }
  for (std::size_t kind = 0; kind < term_kinds; ++kind) {
    of_kind_[kind] = kinds[kind].variance(usual_[kind], 0.5);
  }
  std::vector<Evidence> groups(of_group_.size());
  for (std::size_t i = 0; i < terms.size(); ++i) {
    Evidence& group = groups[terms[i].group];
    group.squares += evidence[i].squares / terms[i].variance / of_kind_[index_of(terms[i].kind)];
    group.freedom += evidence[i].freedom;
  }
  for (std::size_t i = 0; i < groups.size(); ++i) of_group_[i] = groups[i].variance(1, 2);
}

NoiseLevels::NoiseLevels(const Problem& problem) : is_share_(problem.is_share) {
  // Luck in a share is relative to that of one game, and a case is usually two.
  usual_ = {0.5, 1e-5, 1e-3, 1e-3, 1e-3, 1e-3};
  weight_ = {problem.is_share ? 4 : 0.1, 0.3, 0.3, 0.3, 0.3, 0.3};
  level_ = usual_;
}

void NoiseLevels::update(const std::array<Evidence, noise_sources>& evidence, double usual_loss,
                         double cases) {
  if (!is_share_) usual_[luck] = 1e-3 * square(usual_loss);
  for (std::size_t i = 0; i < noise_sources; ++i) {
    level_[i] = evidence[i].variance(usual_[i], weight_[i]);
  }
  // The model can fit very short trials by chance, and would then think that games have no luck.
  if (is_share_) level_[luck] = std::max(level_[luck], usual_[luck] * std::min(4 / cases, 1.0));
  // Beyond this, the model could explain any generation away.
  level_[case_scale] = std::min(level_[case_scale], 0.5);
}

}  // namespace tourney::optimiser
