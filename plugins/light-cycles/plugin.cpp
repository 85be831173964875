#include <tourney/plugin.hpp>

#include "person.hpp"
#include "strategies.hpp"

namespace lc = tourney::light_cycles;

TOURNEY_GAME(game<lc::Rules, lc::Lines, lc::Person>(), strategy<lc::Rider<lc::Indifferent>>(),
             strategy<lc::Rider<lc::Territory>>())
