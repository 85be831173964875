/* Relay: two seats take turns to add 1 to 3 to a count. Who reaches the goal wins.
 * The calls for files, clocks and dialogues each change a move, a verdict or a metric. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tourney/abilities.h>
#include <tourney/random.h>

enum { GOAL = 15, MAX_STARTS = 32 };

typedef struct table {
  uint32_t count, loser, plies, start_count;
  char starts[MAX_STARTS]; /* the file's digits */
  char start;              /* this round's digit, or 0 without a file */
  char moves[GOAL + 1];
} table;

typedef struct dialogue {
  const table* table;
  const tourney_sink* out;
  uint32_t seat, step, has_greeted;
  tourney_clock clock;
} dialogue;

typedef struct player {
  uint64_t random;
  double skill;
  tourney_clock clock;
} player;

__attribute__((format(printf, 2, 3))) static int32_t say(const tourney_sink* out,
                                                         const char* format, ...) {
  char text[256];
  va_list values;
  va_start(values, format);
  vsnprintf(text, sizeof text, format, values);
  va_end(values);
  out->write(out->context, text, strlen(text));
  return 0;
}

static const char* value_of(const tourney_value* values, const char* name, const char* fallback) {
  for (; values->name; ++values) {
    if (strcmp(values->name, name) == 0) return values->text;
  }
  return fallback;
}

static int32_t report_clock(const tourney_clock* clock, const tourney_meter* meter) {
  if (!clock->is_timed) return 0;
  meter->record(meter->context, 0, "increment_ms", (double)(clock->increment_ns / 1000000));
  meter->record(meter->context, 0, "moves_to_go", clock->moves_to_go);
  meter->record(meter->context, 0, "has_time", clock->left_ns > 0);
  return 0;
}

/* ---- The rules ---- */

static void* create_table(const tourney_setup* setup, const tourney_sink* why) {
  return calloc(1, sizeof(table));
}

static uint32_t move_bits(void* self) { return 2; }

static tourney_turn begin_round(void* self, const tourney_round* round) {
  table* t = self;
  uint64_t random = round->seed;
  t->count = t->start ? (uint32_t)(t->start - '0') : (uint32_t)(tourney_random_next(&random) % 4);
  t->loser = t->plies = 0;
  memset(t->moves, 0, sizeof t->moves);
  return 1;
}

static const void* view(void* self, uint32_t seat, size_t* size) {
  *size = sizeof(uint32_t);
  return &((table*)self)->count;
}

static tourney_turn forfeit(void* self, uint32_t seat) {
  ((table*)self)->loser = seat;
  return TOURNEY_OVER;
}

static tourney_turn play(void* self, uint32_t seat, tourney_move move) {
  table* t = self;
  if (move < 1 || move > 3) return TOURNEY_ILLEGAL;
  t->count += move;
  t->moves[t->plies++] = (char)('0' + move);
  return t->count >= GOAL ? forfeit(t, 1 - seat) : 1 << (1 - seat);
}

static int32_t result(void* self, tourney_result* out) {
  out->place[((table*)self)->loser] = 1;
  return 0;
}

static const char* error(void* self) { return "add 1, 2 or 3"; }

/* ---- A file of starting counts ---- */

static int32_t load(void* self, const char* setting, const char* bytes, size_t count) {
  table* t = self;
  for (size_t at = 0; at < count && t->start_count < MAX_STARTS; ++at) {
    if (bytes[at] >= '0' && bytes[at] <= '9') t->starts[t->start_count++] = bytes[at];
  }
  return t->start_count ? 0 : TOURNEY_ILLEGAL;
}

static int32_t count_cases(void* self, uint64_t* count) {
  *count = ((table*)self)->start_count;
  return 0;
}

static int32_t excerpt(void* self, const tourney_round* round, const tourney_sink* bytes) {
  const table* t = self;
  return say(bytes, "%c", t->starts[round->case_index % t->start_count]);
}

static int32_t restore(void* self, const char* bytes, size_t count) {
  if (count != 1 || bytes[0] < '0' || bytes[0] > '9') return TOURNEY_ILLEGAL;
  ((table*)self)->start = bytes[0];
  return 0;
}

/* ---- The protocol: "hello STEP", answered by "!"; a count for each move; and "bye" ---- */

static void* open_dialogue(void* self, uint32_t seat, uint32_t rounds, const tourney_sink* out) {
  dialogue* d = malloc(sizeof *d);
  if (d) *d = (dialogue){.table = self, .out = out, .seat = seat};
  return d;
}

static int32_t take_params(void* self, const tourney_value* params) {
  ((dialogue*)self)->step = (uint32_t)atoi(value_of(params, "step", "1"));
  return 0;
}

static int32_t handshake(void* self, const char* bytes, size_t count, uint32_t state,
                         size_t* used) {
  dialogue* d = self;
  if (!d->has_greeted) say(d->out, "hello %u\n", d->step);
  d->has_greeted = 1;
  *used = count;
  if (count == 0 || !memchr(bytes, '!', count)) return TOURNEY_NEED_MORE;
  d->has_greeted = 0;
  return TOURNEY_READY;
}

static int32_t tell_dialogue_clocks(void* self, const tourney_clock* clocks, uint32_t seats) {
  dialogue* d = self;
  d->clock = clocks[d->seat];
  return 0;
}

static int32_t tell(void* self, uint32_t event, uint32_t seat, tourney_move move) {
  const dialogue* d = self;
  return event == TOURNEY_YOUR_TURN ? say(d->out, "%u\n", d->table->count) : 0;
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
  return say(text, "%d\n", (int)move);
}

static int32_t report_dialogue(void* self, const tourney_meter* meter) {
  return report_clock(&((dialogue*)self)->clock, meter);
}

static int32_t goodbye(void* self) { return say(((dialogue*)self)->out, "bye\n"); }

static int32_t finish(void* self, const char* bytes, size_t count) {
  return count > 0 && memchr(bytes, '?', count) ? TOURNEY_ILLEGAL : 0;
}

/* ---- Words, pictures, metrics, exports and the contest ---- */

static int32_t name_move(void* self, uint32_t seat, tourney_move move, const tourney_sink* text) {
  return say(text, "adds %d", (int)move);
}

static int32_t show_position(void* self, const tourney_sink* text) {
  return say(text, "%u of %d\n", ((table*)self)->count, GOAL);
}

static int32_t draw_changes(void* self, const tourney_canvas* lasting,
                            const tourney_canvas* passing, uint32_t is_start) {
  const double disc[] = {((table*)self)->count + 0.5, 0.5, 0.5};
  if (is_start) {
    lasting->extent(lasting->context, GOAL + 3, 1);
    lasting->shape(lasting->context, TOURNEY_LEGEND, TOURNEY_INK_MARK, 0, NULL, 0, "the count");
  }
  passing->shape(passing->context, TOURNEY_DISC, TOURNEY_INK_MARK, 1, disc, 3, NULL);
  return 0;
}

static int32_t draw(void* self, const tourney_canvas* canvas) {
  return draw_changes(self, canvas, canvas, 1);
}

static int32_t report_table(void* self, const tourney_meter* meter) {
  meter->record(meter->context, TOURNEY_NO_SEAT, "count", ((table*)self)->count);
  return 0;
}

static int32_t write_record(void* self, const char* format, const tourney_record* record,
                            const tourney_sink* text) {
  say(text, "%s %s %s #%d: %s\n", format, record->event, record->date, (int)record->number,
      ((table*)self)->moves);
  for (const tourney_seat_record* const* seat = record->seats; *seat; ++seat) {
    const tourney_seat_record* s = *seat;
    say(text, "  %s %s %u/%lld+%lld %s\n", s->name, s->verdict, s->moves, (long long)s->bank_ns,
        (long long)s->increment_ns, strcmp(s->verdict, "OK") == 0 ? "-" : s->reason);
  }
  return 0;
}

static int32_t conditions(void* self, tourney_conditions* out) {
  out->tests = 2;
  out->rounds_per_test = 2;
  out->opponent = "any";
  return 0;
}

static int32_t rule(void* self, uint32_t index, uint32_t count, const tourney_sink* remark) {
  return 0;
}

static int32_t limit_batch(void* self, uint32_t* cases) {
  *cases = 7;
  return 0;
}

static const void* game_ability(const char* id) {
  static const tourney_protocol lines = {sizeof lines,
                                         0,
                                         "lines",
                                         "",
                                         NULL,
                                         open_dialogue,
                                         tell,
                                         feed,
                                         spell,
                                         finish,
                                         free,
                                         take_params,
                                         handshake,
                                         tell_dialogue_clocks,
                                         report_dialogue,
                                         goodbye};
  static const tourney_protocol* const list[] = {&lines, NULL};
  static const char* const formats[] = {"sums", NULL};
  static const tourney_protocols protocols = {sizeof protocols, list};
  static const tourney_words words = {sizeof words, name_move, show_position};
  static const tourney_picture picture = {sizeof picture, draw, draw_changes};
  static const tourney_metrics metrics = {sizeof metrics, report_table};
  static const tourney_cases cases = {sizeof cases, count_cases};
  static const tourney_files files = {sizeof files, load, excerpt, restore};
  static const tourney_exports exports = {sizeof exports, formats, write_record};
  static const tourney_contest contest = {sizeof contest, conditions, rule};
  static const tourney_starts starts = {sizeof starts, count_cases};
  static const tourney_batch batch = {sizeof batch, limit_batch};
  if (strcmp(id, TOURNEY_STARTS) == 0) return &starts;
  if (strcmp(id, TOURNEY_BATCH) == 0) return &batch;
  if (strcmp(id, TOURNEY_PROTOCOLS) == 0) return &protocols;
  if (strcmp(id, TOURNEY_WORDS) == 0) return &words;
  if (strcmp(id, TOURNEY_PICTURE) == 0) return &picture;
  if (strcmp(id, TOURNEY_METRICS) == 0) return &metrics;
  if (strcmp(id, TOURNEY_CASES) == 0) return &cases;
  if (strcmp(id, TOURNEY_FILES) == 0) return &files;
  if (strcmp(id, TOURNEY_EXPORTS) == 0) return &exports;
  return strcmp(id, TOURNEY_CONTEST) == 0 ? &contest : NULL;
}

/* ---- A strategy, whose `skill` is its chance of looking for the best move ---- */

static void* create_player(const tourney_setup* setup, const tourney_sink* why) {
  player* p = calloc(1, sizeof *p);
  if (p) p->skill = atof(value_of(setup->params, "skill", "0"));
  return p;
}

static int32_t begin_player(void* self, const tourney_round* round) {
  ((player*)self)->random = round->seed;
  return 0;
}

static int32_t choose(void* self, const void* seen, size_t size, tourney_move* move) {
  player* p = self;
  const uint32_t best = (GOAL - *(const uint32_t*)seen) % 4;
  const int looks = (double)(tourney_random_next(&p->random) % 1000) < p->skill * 1000;
  *move = looks && best ? best : 1 + tourney_random_next(&p->random) % 3;
  return 0;
}

/* Both seats have the same time control, so the first seat's serves. */
static int32_t tell_player_clocks(void* self, const tourney_clock* clocks, uint32_t seats) {
  ((player*)self)->clock = clocks[0];
  return 0;
}

static int32_t report_player(void* self, const tourney_meter* meter) {
  return report_clock(&((player*)self)->clock, meter);
}

static const void* strategy_ability(const char* id) {
  static const tourney_clocks clocks = {sizeof clocks, tell_player_clocks};
  static const tourney_metrics metrics = {sizeof metrics, report_player};
  if (strcmp(id, TOURNEY_CLOCKS) == 0) return &clocks;
  return strcmp(id, TOURNEY_METRICS) == 0 ? &metrics : NULL;
}

const tourney_plugin* tourney_plugin_entry(void) {
  static const tourney_option starts = {sizeof starts, TOURNEY_FILE, "starts", "",
                                        NULL,          NULL,         0,        0};
  static const tourney_option* const settings[] = {&starts, NULL};
  static const tourney_game game = {
      sizeof game,   1,        "relay",      "",     2,         2,
      TOURNEY_RANKS, settings, create_table, free,   move_bits, begin_round,
      view,          play,     forfeit,      result, error,     game_ability};
  static const tourney_option skill = {sizeof skill, TOURNEY_REAL, "skill", "", "0", NULL, 0, 1};
  static const tourney_option* const params[] = {&skill, NULL};
  static const tourney_strategy any = {sizeof any,   1,      "any",         "",
                                       "relay",      params, create_player, free,
                                       begin_player, choose, NULL,          strategy_ability};
  static const tourney_strategy* const strategies[] = {&any, NULL};
  static const tourney_plugin plugin = {sizeof plugin, TOURNEY_ABI_VERSION, &game, strategies};
  return &plugin;
}
