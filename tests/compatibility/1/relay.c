/* Relay: two seats take turns to add 1 to 3 to a seeded count. Who reaches the goal wins. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tourney/abilities.h>
#include <tourney/random.h>

typedef struct table {
  uint32_t goal, count, loser;
} table;

typedef struct dialogue {
  const table* table;
  const tourney_sink* out;
} dialogue;

static void* create_table(const tourney_setup* setup, const tourney_sink* why) {
  table* t = calloc(1, sizeof *t);
  if (t) t->goal = strcmp(setup->settings[0].text, "long") == 0 ? 30 : 15;
  return t;
}

static uint32_t move_bits(void* self) { return 2; }

static tourney_turn begin_round(void* self, const tourney_round* round) {
  uint64_t random = round->seed;
  ((table*)self)->count = tourney_random_next(&random) % 4;
  ((table*)self)->loser = 0;
  return 1;
}

static const void* view(void* self, uint32_t seat, size_t* size) {
  *size = sizeof(table);
  return self;
}

static tourney_turn forfeit(void* self, uint32_t seat) {
  ((table*)self)->loser = seat;
  return TOURNEY_OVER;
}

static tourney_turn play(void* self, uint32_t seat, tourney_move move) {
  table* t = self;
  if (move < 1 || move > 3) return TOURNEY_ILLEGAL;
  t->count += move;
  return t->count >= t->goal ? forfeit(t, 1 - seat) : 1 << (1 - seat);
}

static int32_t result(void* self, tourney_result* out) {
  out->place[((table*)self)->loser] = 1;
  return 0;
}

static const char* error(void* self) { return "add 1, 2 or 3"; }

static void* open_dialogue(void* self, uint32_t seat, uint32_t rounds, const tourney_sink* out) {
  dialogue* d = malloc(sizeof *d);
  if (d) *d = (dialogue){self, out};
  return d;
}

static int32_t tell(void* self, uint32_t event, uint32_t seat, tourney_move move) {
  const dialogue* d = self;
  char line[16];
  if (event != TOURNEY_YOUR_TURN) return 0;
  d->out->write(d->out->context, line, snprintf(line, sizeof line, "%u\n", d->table->count));
  return 0;
}

static int32_t feed(void* self, const char* bytes, size_t count, uint32_t state, size_t* used,
                    tourney_move* move) {
  for (*used = 0; *used < count;) {
    const char letter = bytes[(*used)++];
    if (letter == '\n') continue;
    if (letter < '1' || letter > '3') return TOURNEY_ILLEGAL;
    *move = letter - '0';
    return TOURNEY_GOT_MOVE;
  }
  return TOURNEY_NEED_MORE;
}

static int32_t spell(void* self, tourney_move move, const tourney_sink* text) {
  const char line[] = {(char)('0' + move), '\n'};
  text->write(text->context, line, sizeof line);
  return 0;
}

static int32_t finish(void* self, const char* bytes, size_t count) { return 0; }

static int32_t draw(void* self, const tourney_canvas* canvas) {
  canvas->extent(canvas->context, ((table*)self)->goal, 3);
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

static void* create_player(const tourney_setup* setup, const tourney_sink* why) {
  return malloc(sizeof(uint64_t));
}

static int32_t begin_player(void* random, const tourney_round* round) {
  *(uint64_t*)random = round->seed;
  return 0;
}

static int32_t choose(void* random, const void* seen, size_t size, tourney_move* move) {
  *move = 1 + tourney_random_next(random) % 3;
  return 0;
}

const tourney_plugin* tourney_plugin_entry(void) {
  static const tourney_option length = {sizeof length, TOURNEY_TEXT, "length", "", "short"};
  static const tourney_option* const settings[] = {&length, NULL};
  static const tourney_game game = {
      sizeof game,   1,        "relay",      "",     2,         2,
      TOURNEY_RANKS, settings, create_table, free,   move_bits, begin_round,
      view,          play,     forfeit,      result, error,     ability};
  static const tourney_strategy any = {sizeof any,    1,    "any",        "",    "relay", NULL,
                                       create_player, free, begin_player, choose};
  static const tourney_strategy* const strategies[] = {&any, NULL};
  static const tourney_plugin plugin = {sizeof plugin, TOURNEY_ABI_VERSION, &game, strategies};
  return &plugin;
}
