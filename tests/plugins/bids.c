/* The rules, a protocol and a strategy for bids.h, against the bare C ABI. The setting `flaw`
 * breaks one of the promises that a game makes. */
#include "bids.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <tourney/random.h>

typedef struct table {
  char flaw[16];
  uint32_t seats, in_play, turn;
  uint32_t cards[TOURNEY_MAX_SEATS], bids[TOURNEY_MAX_SEATS], scores[TOURNEY_MAX_SEATS];
  uint64_t random, case_index, rounds_played;
  bids_view view;
} table;

static int flawed(const table* t, const char* flaw) { return strcmp(t->flaw, flaw) == 0; }

static void* create_table(const tourney_setup* setup, const tourney_sink* why) {
  table* t = calloc(1, sizeof *t);
  t->seats = setup->seats;
  snprintf(t->flaw, sizeof t->flaw, "%s", bids_value(setup->settings, "flaw"));
  return t;
}

static uint32_t move_bits(void* self) { return 4; }

static tourney_turn deal(table* t) {
  for (uint32_t seat = 0; seat < t->seats; ++seat) {
    t->cards[seat] = tourney_random_next(&t->random) % BIDS_DIGITS;
    t->bids[seat] = 0;
  }
  return t->turn == BIDS_TURNS ? TOURNEY_OVER : (tourney_turn)t->in_play;
}

static tourney_turn begin_round(void* self, const tourney_round* round) {
  table* t = self;
  t->in_play = (1U << t->seats) - 1;
  t->turn = 0;
  t->case_index = round->case_index;
  t->random = round->seed + (flawed(t, "unseeded") ? t->rounds_played : 0);
  ++t->rounds_played;
  memset(t->scores, 0, sizeof t->scores);
  return deal(t);
}

static const void* view(void* self, uint32_t seat, size_t* size) {
  table* t = self;
  t->view = (bids_view){seat, t->turn, t->cards[seat]};
  *size = sizeof t->view;
  return &t->view;
}

static tourney_turn after(table* t, uint32_t mover) {
  if (t->in_play >> mover > 1) return (tourney_turn)t->in_play;
  for (uint32_t seat = 0; seat < t->seats; ++seat) {
    const uint32_t next = (seat + 1) % t->seats;
    t->scores[seat] += (t->bids[seat] + t->bids[next] + t->cards[next]) % BIDS_DIGITS;
  }
  ++t->turn;
  if (t->case_index == 2 && flawed(t, "crash")) abort();
  if (t->case_index == 2 && flawed(t, "ghost")) return 1 << t->seats;
  return deal(t);
}

static tourney_turn play(void* self, uint32_t seat, tourney_move move) {
  table* t = self;
  if (move >= BIDS_DIGITS) {
    if (flawed(t, "smudge")) ++t->cards[seat];
    return TOURNEY_ILLEGAL;
  }
  t->bids[seat] = move;
  return after(t, seat);
}

static tourney_turn forfeit(void* self, uint32_t seat) {
  table* t = self;
  const tourney_turn turn = after(t, seat);
  t->in_play &= ~(1U << seat);
  return turn & (tourney_turn)t->in_play;
}

static int32_t result(void* self, tourney_result* out) {
  const table* t = self;
  for (uint32_t seat = 0; seat < t->seats; ++seat) out->score[seat] = t->scores[seat];
  if (flawed(t, "drift")) out->score[0] += t->rounds_played;
  if (t->case_index == 2 && flawed(t, "nan")) out->score[0] = NAN;
  return 0;
}

static const char* error(void* self) { return flawed(self, "mute") ? "" : "a bid is one digit"; }

/* The protocol: "card N" asks for a bid, and "bid SEAT N" tells of one. */
typedef struct dialogue {
  const table* table;
  uint32_t seat;
  const tourney_sink* out;
} dialogue;

static void* open_dialogue(void* self, uint32_t seat, uint32_t rounds, const tourney_sink* out) {
  dialogue* d = malloc(sizeof *d);
  *d = (dialogue){self, seat, out};
  return d;
}

static int32_t tell(void* self, uint32_t event, uint32_t seat, tourney_move move) {
  const dialogue* d = self;
  char line[32] = "";
  if (event == TOURNEY_YOUR_TURN) sprintf(line, "card %u\n", d->table->cards[d->seat]);
  if (event == TOURNEY_MOVED) sprintf(line, "bid %u %u\n", seat, (unsigned)move);
  d->out->write(d->out->context, line, strlen(line));
  return 0;
}

static int32_t feed(void* self, const char* bytes, size_t count, uint32_t state, size_t* used,
                    tourney_move* move) {
  for (*used = 0; *used < count;) {
    const unsigned char letter = bytes[(*used)++];
    if (isspace(letter)) continue;
    *move = isdigit(letter) ? letter - '0' : 0;
    const int taken = isdigit(letter) || flawed(((dialogue*)self)->table, "gullible");
    return taken ? TOURNEY_GOT_MOVE : TOURNEY_ILLEGAL;
  }
  return TOURNEY_NEED_MORE;
}

static int32_t spell(void* self, tourney_move move, const tourney_sink* text) {
  const char line[] = {'0' + (flawed(((dialogue*)self)->table, "misspell") ? 0 : move), '\n'};
  text->write(text->context, line, sizeof line);
  return 0;
}

static int32_t finish(void* self, const char* bytes, size_t count) { return 0; }

static int32_t draw(void* self, const tourney_canvas* canvas) {
  if (!flawed(self, "blank")) canvas->extent(canvas->context, 1, 1);
  return 0;
}

static const void* ability(const char* id) {
  static const tourney_protocol lines = {sizeof lines, 0,    "lines", "",     NULL, open_dialogue,
                                         tell,         feed, spell,   finish, free};
  static const tourney_protocol* const list[] = {&lines, NULL};
  static const tourney_protocols protocols = {sizeof protocols, list};
  static const tourney_picture picture = {sizeof picture, draw};
  if (strcmp(id, TOURNEY_PROTOCOLS) == 0) return &protocols;
  return strcmp(id, TOURNEY_PICTURE) == 0 ? &picture : NULL;
}

/* The strategy bids its card plus a random number. */
static void* create_player(const tourney_setup* setup, const tourney_sink* why) {
  return malloc(sizeof(uint64_t));
}

static int32_t begin_player(void* random, const tourney_round* round) {
  *(uint64_t*)random = round->seed;
  return 0;
}

static int32_t choose(void* random, const void* seen, size_t size, tourney_move* move) {
  *move = (((const bids_view*)seen)->card + tourney_random_next(random) % 3) % BIDS_DIGITS;
  return 0;
}

const tourney_plugin* tourney_plugin_entry(void) {
  static const tourney_option flaw = {sizeof flaw, TOURNEY_TEXT, "flaw", "", "none"};
  static const tourney_option* const settings[] = {&flaw, NULL};
  static const tourney_game game = {sizeof game,
                                    1,
                                    "bids",
                                    "",
                                    1,
                                    8,
                                    TOURNEY_HIGH_SCORE,
                                    settings,
                                    create_table,
                                    free,
                                    move_bits,
                                    begin_round,
                                    view,
                                    play,
                                    forfeit,
                                    result,
                                    error,
                                    ability};
  static const tourney_strategy near = {sizeof near,   1,    "near",       "",    "bids", NULL,
                                        create_player, free, begin_player, choose};
  static const tourney_strategy* const strategies[] = {&near, NULL};
  static const tourney_plugin plugin = {sizeof plugin, TOURNEY_ABI_VERSION, &game, strategies};
  return &plugin;
}
