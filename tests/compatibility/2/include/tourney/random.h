/* SplitMix64 and an unbiased range reduction: the same numbers on every compiler and library. */
#ifndef TOURNEY_RANDOM_H
#define TOURNEY_RANDOM_H

#include <stdint.h>

#define TOURNEY_RANDOM_STEP UINT64_C(0x9E3779B97F4A7C15)

/* The state starts as the seed. */
static inline uint64_t tourney_random_next(uint64_t* state) {
  uint64_t z = *state += TOURNEY_RANDOM_STEP;
  z = (z ^ (z >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
  z = (z ^ (z >> 27)) * UINT64_C(0x94D049BB133111EB);
  return z ^ (z >> 31);
}

/* Uniform in 0 .. bound - 1, by Lemire's multiplication on the top 32 bits. `bound` is not 0. */
static inline uint32_t tourney_random_below(uint64_t* state, uint32_t bound) {
  uint64_t product = (tourney_random_next(state) >> 32) * bound;
  while ((uint32_t)product < bound && (uint32_t)product < (0U - bound) % bound) {
    product = (tourney_random_next(state) >> 32) * bound;
  }
  return (uint32_t)(product >> 32);
}

/* A seat's seed for one case. A program finds the key in TOURNEY_SEAT_KEY, and its first round's
 * case in TOURNEY_FIRST_CASE. */
static inline uint64_t tourney_seat_seed(uint64_t seat_key, uint64_t case_index) {
  uint64_t state = seat_key + case_index * TOURNEY_RANDOM_STEP;
  return tourney_random_next(&state) >> 11;
}

#endif
