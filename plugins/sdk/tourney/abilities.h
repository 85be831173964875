/* What a game or strategy may offer beyond abi.h, each looked up by its id. The rules at the top of
 * abi.h hold here too. A call that returns int32_t gives 0 or TOURNEY_FAILED unless it says more.
 */
#ifndef TOURNEY_ABILITIES_H
#define TOURNEY_ABILITIES_H

#include "abi.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Clocks, for a strategy. A dialogue gets them through its protocol's `clocks`. ---- */
#define TOURNEY_CLOCKS "tourney.clocks/1"

/* One seat's clock. This struct will not grow. The game never sees a clock: the runner keeps them,
 * and a seat that runs out of time forfeits. */
typedef struct tourney_clock {
  int64_t left_ns;      /* 0 or more */
  int64_t increment_ns; /* added after each of its moves */
  uint32_t moves_to_go; /* its moves, with the next, until it gets a new bank; 0 if it never does */
  uint32_t is_timed;    /* 0 if the seat has no clock; all else is then 0 too */
} tourney_clock;

typedef struct tourney_clocks {
  uint32_t size;
  /* Before each `choose`, if any seat has a clock. `clocks` has one entry for each seat. */
  int32_t (*tell)(void* player, const tourney_clock* clocks, uint32_t seats);
} tourney_clocks;

/* ---- Text protocols: how programs and people play the game. ---- */
#define TOURNEY_PROTOCOLS "tourney.protocols/1"

enum {
  TOURNEY_TERMINAL = 1,     /* stdin and stdout are a terminal without echo, not pipes */
  TOURNEY_ONE_ROUND = 2,    /* a new process for every round */
  TOURNEY_WANTS_PAUSES = 4, /* `feed` is told when the program waits for input */
  TOURNEY_ANY_EXIT = 8,     /* after the last round, ending by an error is allowed */
  TOURNEY_FOR_PEOPLE = 16   /* for `tourney play`; never given to an entrant */
};

/* What a dialogue is told, always after the table has changed. */
enum {
  TOURNEY_ROUND_BEGAN = 0,
  TOURNEY_YOUR_TURN = 1, /* before each of this seat's moves */
  TOURNEY_MOVED = 2,     /* any seat's, its own too; in a simultaneous turn, after all are in */
  TOURNEY_FORFEITED = 3, /* any seat's, its own too */
  TOURNEY_ROUND_ENDED = 4
};

/* What comes with the bytes that are fed. */
enum {
  TOURNEY_MORE_MAY_COME = 0,
  TOURNEY_PAUSED = 1, /* the program has read all its input and waits for more */
  TOURNEY_CLOSED = 2  /* nothing more will come */
};

enum {
  TOURNEY_NEED_MORE = 0, /* `feed`: no whole move yet */
  TOURNEY_GOT_MOVE = 1,  /* `feed` */
  TOURNEY_READY = 1,     /* `handshake` */
  TOURNEY_SPENT = 2      /* `tell`, at a round's end: this process can play no further round */
};

struct tourney_meter;

/* A dialogue is one process's side of the conversation, in one seat. Its errors are read with the
 * game's `error` on its table. */
typedef struct tourney_protocol {
  uint32_t size;
  uint32_t flags;
  const char* name;
  const char* summary;
  /* The seats, as bits, that it can take at this table. If none, `why` has been told the reason.
   * NULL allows all. */
  uint32_t (*seats)(void* table, const tourney_sink* why);
  /* Before the first of the process's `rounds` begins. `to_player` and the table outlive the
   * dialogue, and any call may write to the former. NULL is a failure. */
  void* (*open)(void* table, uint32_t seat, uint32_t rounds, const tourney_sink* to_player);
  /* Returns 0, TOURNEY_SPENT or TOURNEY_FAILED. */
  int32_t (*tell)(void* dialogue, uint32_t event, uint32_t seat, tourney_move move);
  /* While its seat is on move: all output that earlier calls have not used up. Sets `*used`.
   * Returns TOURNEY_NEED_MORE, _GOT_MOVE, _ILLEGAL (the player's fault) or _FAILED. */
  int32_t (*feed)(void* dialogue, const char* bytes, size_t count, uint32_t state, size_t* used,
                  tourney_move* move);
  /* While its seat is on move: what a tidy program prints for this legal move. */
  int32_t (*spell)(void* dialogue, tourney_move move, const tourney_sink* text);
  /* Under a judge, after the last round: the output left when the program ended. Returns 0,
   * TOURNEY_ILLEGAL or TOURNEY_FAILED. */
  int32_t (*finish)(void* dialogue, const char* bytes, size_t count);
  void (*close)(void* dialogue);

  /* Each of the rest may be NULL. They are called only while a program plays. A transcript is made
   * from the replay without them, so the calls above must work without them too. */

  /* Right after `open`: the entrant's parameters, ending with a NULL name. They are not checked.
   * Returns 0, TOURNEY_ILLEGAL (the seat forfeits at its first turn) or TOURNEY_FAILED. */
  int32_t (*params)(void* dialogue, const tourney_value* params);
  /* After each TOURNEY_ROUND_BEGAN, before any move: like `feed`, but off the clock and under the
   * limit startup_time. It is called first with the output that is there, which may be none, and
   * then whenever more comes. What it writes is sent at once. It gets no TOURNEY_PAUSED. Returns
   * TOURNEY_NEED_MORE, _READY, _ILLEGAL (the seat forfeits at its first turn) or _FAILED. */
  int32_t (*handshake)(void* dialogue, const char* bytes, size_t count, uint32_t state,
                       size_t* used);
  /* Before each TOURNEY_YOUR_TURN, if any seat has a clock. One entry for each seat. */
  int32_t (*clocks)(void* dialogue, const tourney_clock* clocks, uint32_t seats);
  /* After each TOURNEY_ROUND_ENDED: metrics, which all go to its own seat. */
  int32_t (*report)(void* dialogue, const struct tourney_meter* meter);
  /* After the process's last round. What it writes is sent before stdin is closed. */
  int32_t (*goodbye)(void* dialogue);
} tourney_protocol;

typedef struct tourney_protocols {
  uint32_t size;
  /* Ends with NULL. The first that can take a seat at a table is the default there. */
  const tourney_protocol* const* list;
} tourney_protocols;

/* ---- Words for people. Either function may be NULL. ---- */
#define TOURNEY_WORDS "tourney.words/1"

typedef struct tourney_words {
  uint32_t size;
  /* A legal move, in a few words on one line, before it is played. */
  int32_t (*move)(void* table, uint32_t seat, tourney_move move, const tourney_sink* text);
  /* The whole table, secrets too, for a terminal. */
  int32_t (*position)(void* table, const tourney_sink* text);
} tourney_words;

/* ---- A picture of the table, as shapes. x runs right and y down. ---- */
#define TOURNEY_PICTURE "tourney.picture/1"

enum {
  TOURNEY_POLYGON = 0, /* filled; numbers: x, y, x, y ... */
  TOURNEY_LINE = 1,    /* numbers: width, then x, y, x, y ... */
  TOURNEY_DISC = 2,    /* numbers: x, y, radius */
  TOURNEY_LABEL = 3,   /* numbers: x, y of its centre, height */
  TOURNEY_LEGEND = 4   /* no numbers; the label says what the ink means, beside the picture */
};

/* Roles, not colours: the viewer picks colours that suit its theme. */
enum {
  TOURNEY_INK_FLOOR = 0,
  TOURNEY_INK_WALL = 1,
  TOURNEY_INK_TEXT = 2,
  TOURNEY_INK_MARK = 3,      /* stands out: a goal */
  TOURNEY_INK_HINT = 4,      /* a soft highlight: a region */
  TOURNEY_INK_SEAT = 8,      /* plus the seat */
  TOURNEY_INK_SEAT_PALE = 16 /* plus the seat */
};

typedef struct tourney_canvas {
  uint32_t size;
  void* context;
  void (*extent)(void* context, double width, double height);
  /* A higher layer covers a lower one; order within a layer is not kept. Frames are stored as
   * differences, so many small shapes that stay cost less than a large one that changes. */
  void (*shape)(void* context, uint32_t kind, uint32_t ink, uint32_t layer, const double* numbers,
                size_t count, const char* label);
} tourney_canvas;

typedef struct tourney_picture {
  uint32_t size;
  int32_t (*draw)(void* table, const tourney_canvas* canvas);
  /* May be NULL. It gives the same picture as `draw`, at the cost of only what a turn changed. It
   * is called at the start of a round, and then after each turn. A shape on `lasting` stays for the
   * rest of the round. A shape on `passing` stays until the next call. */
  int32_t (*draw_changes)(void* table, const tourney_canvas* lasting, const tourney_canvas* passing,
                          uint32_t is_start);
} tourney_picture;

/* ---- Named numbers about a round, from a game or a strategy. ---- */
#define TOURNEY_METRICS "tourney.metrics/1"

enum { TOURNEY_NO_SEAT = -1 };

typedef struct tourney_meter {
  void* context;
  /* `seat` is TOURNEY_NO_SEAT for the round as a whole. A strategy's is ignored. */
  void (*record)(void* context, int32_t seat, const char* name, double value);
} tourney_meter;

typedef struct tourney_metrics {
  uint32_t size;
  /* At a round's end. `self` is the table or the player. */
  int32_t (*report)(void* self, const tourney_meter* meter);
} tourney_metrics;

/* ---- For a game that takes its cases from a list, by their index, and not from their seeds. The
 * first cases of a list are no fair sample, so a match plays them all. ---- */
#define TOURNEY_CASES "tourney.cases/1"

typedef struct tourney_cases {
  uint32_t size;
  /* Sets `count` to the length of the list, or to 0 if this table's cases come from seeds. */
  int32_t (*count)(void* table, uint64_t* count);
} tourney_cases;

/* ---- For a game whose cases draw their starts from a limited set, such as a book of openings. A
 * verdict says so when the same starts came again and again. ---- */
#define TOURNEY_STARTS "tourney.starts/1"

typedef struct tourney_starts {
  uint32_t size;
  /* Sets `count` to the number of different starts, or to 0 if there are too many to count. */
  int32_t (*count)(void* table, uint64_t* count);
} tourney_starts;

/* ---- For a game whose rounds can be slow. Rounds are stored, and shared among the jobs, only in
 * whole batches. ---- */
#define TOURNEY_BATCH "tourney.batch/1"

typedef struct tourney_batch {
  uint32_t size;
  /* Sets `cases` to the most that a batch should hold by default, or to 0 for no advice. */
  int32_t (*limit)(void* table, uint32_t* cases);
} tourney_batch;

/* ---- For a game with a setting of the type TOURNEY_FILE, such as a list of openings.
 *
 * The game never opens the file. The setting's text is only a label, "NAME#HASH", which is part of
 * the tournament's identity. A stored round must be readable without the file, so the runner keeps
 * in its replay the little that the round needs from it: its excerpt.
 *
 *   to play:    create, load;   for each round: excerpt, restore, begin ...
 *   to replay:  create;         for each round: restore, begin ...
 *
 * So `begin` may use only what `restore` gave it, never what `load` gave. A table whose setup has
 * no file gets none of these calls. ---- */
#define TOURNEY_FILES "tourney.files/1"

typedef struct tourney_files {
  uint32_t size;
  /* Once for each file of the setup, and before TOURNEY_CASES is asked: the file's bytes, as they
   * are. Returns 0, TOURNEY_FAILED or TOURNEY_ILLEGAL, which refuses the file. `error` then gives
   * the line and the cause, and the runner adds the file's name. */
  int32_t (*load)(void* table, const char* setting, const char* bytes, size_t count);
  /* Writes at most 64 KiB, which depend only on the setup, the files and `round`. */
  int32_t (*excerpt)(void* table, const tourney_round* round, const tourney_sink* bytes);
  /* Before `begin`: that round's excerpt. It may come from a damaged database, so check it. Returns
   * 0, TOURNEY_ILLEGAL or TOURNEY_FAILED. */
  int32_t (*restore)(void* table, const char* bytes, size_t count);
} tourney_files;

/* ---- A finished round as text, in a format that other programs read. ---- */
#define TOURNEY_EXPORTS "tourney.exports/1"

/* Names and reasons are users' text: escape them as the format demands. */
typedef struct tourney_seat_record {
  uint32_t size;
  const char* name;    /* the entrant's */
  const char* verdict; /* "OK", "WA", "TLE", "MLE", "RE", "ILE" or "OLE" */
  const char* reason;  /* for a verdict that is not "OK" */
  /* Its time control. All are 0 if it had no clock. */
  int64_t bank_ns;
  int64_t increment_ns;
  uint32_t moves; /* for which the bank is given; 0 for the whole round */
} tourney_seat_record;

typedef struct tourney_record {
  uint32_t size;
  const char* event;                       /* the tournament's name */
  const char* date;                        /* "2031-12-24", or "" if it is not known */
  uint64_t number;                         /* the round's, from 1 */
  const tourney_seat_record* const* seats; /* ends with NULL */
} tourney_record;

typedef struct tourney_exports {
  uint32_t size;
  const char* const* formats; /* in lower case, such as "pgn"; ends with NULL */
  /* After the round has been replayed on the table to its end. The game must itself remember the
   * moves that it needs. The texts of several rounds are joined with nothing between them. */
  int32_t (*write)(void* table, const char* format, const tourney_record* record,
                   const tourney_sink* text);
} tourney_exports;

/* ---- The conditions under which `tourney judge` tries a program, in seat 0. ---- */
#define TOURNEY_CONTEST "tourney.contest/1"

typedef struct tourney_conditions {
  uint32_t size;
  uint32_t tests;
  uint32_t rounds_per_test;
  uint32_t golf;        /* 1: accepted entries rank by the characters in their source */
  const char* opponent; /* the strategy in the other seats; NULL if there are none */
  uint64_t cpu_ms;      /* for one process; 0 leaves the runner's default */
  uint64_t memory_kib;  /* likewise */
} tourney_conditions;

typedef struct tourney_contest {
  uint32_t size;
  /* `conditions` arrives zeroed. Its string lives as long as the table. */
  int32_t (*conditions)(void* table, tourney_conditions* conditions);
  /* After round `index` of a test's `count`, if seat 0 played it without a fault. A test's rounds
   * come in order on one table, so the last ruling may weigh them all. Returns 0, TOURNEY_ILLEGAL
   * (a wrong answer, which ends the test) or TOURNEY_FAILED. `remark` takes the reason or a note.
   */
  int32_t (*rule)(void* table, uint32_t index, uint32_t count, const tourney_sink* remark);
} tourney_contest;

#ifdef __cplusplus
}
#endif
#endif
