/* The frozen core of tourney's plugin ABI. Plain C; everything optional is in abilities.h.
 *
 * Rules for all of it:
 * - A struct that begins with `size` holds its own sizeof. Fields are only ever appended.
 * - Strings are UTF-8 and end in NUL. Descriptors live as long as the library.
 * - What the runner passes in is valid during the call only, unless a comment says otherwise.
 * - One object is used by one thread at a time. No exception may leave a call. */
#ifndef TOURNEY_ABI_H
#define TOURNEY_ABI_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { TOURNEY_ABI_VERSION = 1, TOURNEY_MAX_SEATS = 8 };

/* A move is a number below 2^move_bits. A game with larger moves takes them in several plies. */
typedef uint64_t tourney_move;

/* Who must move: bit s stands for seat s, and several bits mean simultaneous moves.
 * Otherwise one of the values below. */
typedef int32_t tourney_turn;
enum {
  TOURNEY_OVER = 0,
  TOURNEY_ILLEGAL = -1, /* the move is refused and the table is unchanged; `error` says why */
  TOURNEY_FAILED = -2   /* the plugin itself failed; `error` says why */
};

/* Receives text. It copies what it is given, and calls add up. */
typedef struct tourney_sink {
  void* context;
  void (*write)(void* context, const char* bytes, size_t count);
} tourney_sink;

enum {
  TOURNEY_INTEGER = 0,
  TOURNEY_REAL = 1,
  TOURNEY_BOOLEAN = 2,
  TOURNEY_TEXT = 3,
  TOURNEY_FILE = 4 /* only a game's setting, without a default: see TOURNEY_FILES in abilities.h */
};

/* A game's setting or a strategy's parameter. The runner checks values against it. */
typedef struct tourney_option {
  uint32_t size;
  uint32_t type;
  const char* name;
  const char* summary;
  const char* fallback; /* the default, as text; NULL leaves the value out when it is not given */
  const char* choices;  /* TOURNEY_TEXT: the allowed words, between spaces; NULL allows any */
  double min, max;      /* numbers: the allowed range */
} tourney_option;

/* A checked value: a decimal number, "true", "false" or text. */
typedef struct tourney_value {
  const char* name;
  const char* text;
} tourney_value;

typedef struct tourney_setup {
  uint32_t size;
  uint32_t seats;
  uint32_t swapped;              /* 1 if every case is played once per rotation of the seats */
  const tourney_value* settings; /* the game's; ends with a NULL name */
  const tourney_value* params;   /* the strategy's, empty for a game; ends with a NULL name */
} tourney_setup;

typedef struct tourney_round {
  uint32_t size;
  uint32_t seat;       /* a strategy's seat; 0 for a game */
  uint64_t seed;       /* below 2^53; the game and each seat get unrelated ones */
  uint64_t case_index; /* from 0 */
} tourney_round;

enum { TOURNEY_RANKS = 0, TOURNEY_HIGH_SCORE = 1, TOURNEY_LOW_SCORE = 2 };

/* Zeroed by the runner. A TOURNEY_RANKS game fills `place` (lower is better, equal is a tie), the
 * others `score` (finite, at most 2^53 in size). Either way the runner ranks a seat that forfeited
 * below all that did not. */
typedef struct tourney_result {
  uint32_t size;
  int32_t place[TOURNEY_MAX_SEATS];
  double score[TOURNEY_MAX_SEATS];
} tourney_result;

/* The rules. A table plays rounds one after another; a round depends on the setup, its
 * tourney_round and its moves, and on nothing else. */
typedef struct tourney_game {
  uint32_t size;
  uint32_t version; /* raise it whenever a stored replay could be refereed differently */
  const char* name;
  const char* summary;
  uint32_t min_seats, max_seats;
  uint32_t payoff;                       /* TOURNEY_RANKS, _HIGH_SCORE or _LOW_SCORE */
  const tourney_option* const* settings; /* ends with NULL; may be NULL */

  /* A new table, or NULL after telling `why` what is wrong with the setup. */
  void* (*create)(const tourney_setup* setup, const tourney_sink* why);
  void (*destroy)(void* table);
  /* 1 to 64, and constant for a table. */
  uint32_t (*move_bits)(void* table);
  /* Starts a round, also in the middle of another. */
  tourney_turn (*begin)(void* table, const tourney_round* round);
  /* All that a seat on move may know, as at most 16 MiB without pointers: it may be copied to
   * another process. Valid until the next call on the table. NULL is a failure. */
  const void* (*view)(void* table, uint32_t seat, size_t* size);
  /* In a simultaneous turn the runner first collects every move, then calls `play` or `forfeit`
   * for each seat in rising order. Only the last call's answer names the next turn. */
  tourney_turn (*play)(void* table, uint32_t seat, tourney_move move);
  /* In place of its move, the seat leaves the round. It must not be put on move again. */
  tourney_turn (*forfeit)(void* table, uint32_t seat);
  /* After TOURNEY_OVER. Returns 0 or TOURNEY_FAILED. */
  int32_t (*result)(void* table, tourney_result* result);
  /* Why the last call was refused or failed. Valid until the next call on the table. */
  const char* (*error)(void* table);
  /* The struct that abilities.h gives for `id`, or NULL. The field itself may be NULL. */
  const void* (*ability)(const char* id);
} tourney_game;

/* A player. It carries nothing between rounds and draws only on the seed that it is given. */
typedef struct tourney_strategy {
  uint32_t size;
  uint32_t version; /* identifies a game's own strategy; raise it whenever its moves change */
  const char* name;
  const char* summary;
  const char* game;
  const tourney_option* const* params; /* ends with NULL; may be NULL */

  /* A new player, or NULL after telling `why` that it cannot play this setup. */
  void* (*create)(const tourney_setup* setup, const tourney_sink* why);
  void (*destroy)(void* player);
  /* These two return 0 or TOURNEY_FAILED, which forfeits the round. `view` is aligned to 16 if the
   * game's was. */
  int32_t (*begin)(void* player, const tourney_round* round);
  int32_t (*choose)(void* player, const void* view, size_t size, tourney_move* move);
  /* As for a game. Both fields may be NULL. */
  const char* (*error)(void* player);
  const void* (*ability)(const char* id);
} tourney_strategy;

typedef struct tourney_plugin {
  uint32_t size;
  uint32_t abi_version;
  const tourney_game* game;                  /* NULL in a library of strategies alone */
  const tourney_strategy* const* strategies; /* ends with NULL; may be NULL */
} tourney_plugin;

/* The one symbol that a plugin exports. NULL is a failure. */
__attribute__((visibility("default"))) const tourney_plugin* tourney_plugin_entry(void);

#ifdef __cplusplus
}
#endif
#endif
