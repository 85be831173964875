/* Bids, a game for the tests. In each turn every seat is dealt a secret card from 0 to 9, and all
 * bid a digit at once. A seat scores the last digit of its bid plus the next seat's bid and card.
 */
#ifndef BIDS_H
#define BIDS_H

#include <string.h>
#include <tourney/abilities.h>

enum { BIDS_DIGITS = 10, BIDS_TURNS = 3 };

typedef struct bids_view {
  uint32_t seat, turn, card;
} bids_view;

static inline const char* bids_value(const tourney_value* values, const char* name) {
  while (strcmp(values->name, name) != 0) ++values;
  return values->text;
}

#endif
