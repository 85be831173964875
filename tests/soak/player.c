/* The soak test's player. Its parameters:
 *   game    the protocol that it speaks
 *   fault   what it does at its move number `move`, if `period` divides the process's first case
 * It seeds its generator once, so its moves depend on the rounds that its process has played. */
#define _GNU_SOURCE
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static unsigned long long state;
static char line[256];

static int below(int bound) {
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return (int)((state >> 33) % (unsigned)bound);
}

static const char* variable(const char* name) {
  const char* value = getenv(name);
  if (value == NULL) exit(2);
  return value;
}

static long number(const char* name) { return strtol(variable(name), NULL, 10); }

/* The text at which the parameter's value begins. */
static const char* param(const char* name) {
  const char* found = strstr(variable("TOURNEY_PARAMS"), name);
  if (found == NULL) exit(2);
  found += strlen(name);
  return found + strspn(found, "\": ");
}

static int is(const char* name, const char* value) {
  return strncmp(param(name), value, strlen(value)) == 0;
}

static int heard(const char* word) { return strncmp(line, word, strlen(word)) == 0; }

static void read_line(void) {
  if (fgets(line, sizeof line, stdin) == NULL) exit(0);
}

static void* spin(void* unused) {
  while (clock() < CLOCKS_PER_SEC / 100) continue;
  return unused;
}

/* Any exit here shows that its folder is not private and writable. */
static void leave_note(void) {
  if (access("note", F_OK) == 0) exit(3);
  FILE* note = fopen("note", "w");
  if (note == NULL || fclose(note) != 0) exit(4);
}

static void misbehave(void) {
  if (is("fault", "crash")) raise(SIGSEGV);
  if (is("fault", "exit-137")) exit(137);
  if (is("fault", "self-kill")) raise(SIGKILL);
  if (is("fault", "illegal")) {
    puts(is("game", "chess") ? "bestmove pass" : "pass");
    fflush(stdout);
    for (;;) read_line();
  }
  while (is("fault", "loop")) continue;
  while (is("fault", "sleep")) pause();
  while (is("fault", "flood")) printf("%4096s", "");
  pthread_t thread;
  if (is("fault", "thread")) pthread_create(&thread, NULL, spin, NULL);
  if (is("fault", "child") && fork() == 0) {
    setsid();
    sleep(600);
    _exit(0);
  }
}

static void say(const char* move) {
  static long moves;
  if (++moves == strtol(param("move"), NULL, 10) &&
      number("TOURNEY_FIRST_CASE") % strtol(param("period"), NULL, 10) == 0) {
    misbehave();
  }
  puts(move);
  fflush(stdout);
}

static void say_number(int value) {
  char text[16];
  snprintf(text, sizeof text, "%d", value);
  say(text);
}

static void say_pair(int first, int second) {
  char text[32];
  snprintf(text, sizeof text, "%d %d", first, second);
  say(text);
}

/* Reads up to four numbers after the line's first word. */
static void numbers_on_line(int numbers[4]) {
  char* rest = line + strcspn(line, " ");
  for (int at = 0; at < 4; ++at) numbers[at] = (int)strtol(rest, &rest, 10);
}

static void play_knockout(void) {
  static const int steps[6][2] = {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}};
  enum { centre = 22 };
  static char blocked[2 * centre][2 * centre];
  for (int radius = 0, at[4];;) {
    read_line();
    numbers_on_line(at);
    if (heard("duel")) radius = at[1];
    if (heard("round")) memset(blocked, 0, sizeof blocked);
    if (heard("destroyed") || heard("turn")) blocked[centre + at[0]][centre + at[1]] = 1;
    if (!heard("turn")) continue;
    blocked[centre + at[2]][centre + at[3]] = 1;
    for (;;) {
      const int* step = steps[below(6)];
      const int x = at[0] + step[0];
      const int y = at[1] + step[1];
      if (abs(x) > radius || abs(y) > radius || abs(x + y) > radius) continue;
      if (blocked[centre + x][centre + y]) continue;
      say_pair(step[0], step[1]);
      break;
    }
  }
}

static void play_light_cycles(void) {
  static const char* const directions[] = {"up", "right", "down", "left"};
  for (int direction = 0;;) {
    read_line();
    if (heard("turn")) say(directions[direction = (direction + 3 + below(3)) % 4]);
  }
}

static void play_huckle_buckle(void) {
  read_line();
  char* rest = line;
  long rounds = strtol(rest, &rest, 10);
  const int size = (int)strtol(rest, NULL, 10);
  while (rounds > 0) {
    const int x = below(size);
    say_pair(x, below(size));
    read_line();
    rounds -= heard("correct");
  }
}

/* Two pawn steps a game, which are always legal in the soak test's openings. The scores decide. */
static void play_chess(void) {
  for (int first_file = 0;; fflush(stdout)) {
    read_line();
    if (heard("uci\n")) {
      puts("option name game type string\noption name fault type string");
      puts("option name period type string\noption name move type string\nuciok");
    }
    if (heard("ucinewgame")) first_file = 'a';
    if (heard("isready")) puts("readyok");
    if (!heard("go")) continue;
    const int file = first_file + below(4);
    char text[64];
    snprintf(text, sizeof text,
             number("TOURNEY_SEAT") == 0 ? "info score cp %d\nbestmove %c2%c3"
                                         : "info score cp %d\nbestmove %c7%c6",
             below(300) - 150, file, file);
    say(text);
    first_file += 4;
  }
}

/* The plugin also tells of others' bids; the executable referees send only prizes. */
static void play_bids(void) {
  for (;;) {
    read_line();
    if (!heard("bid")) say_number(1 + below(9));
  }
}

static void play_guess(void) {
  for (int low = 1, high = 1000; !heard("correct");) {
    const int middle = (low + high) / 2;
    say_number(middle);
    read_line();
    if (heard("higher")) low = middle + 1;
    if (heard("lower")) high = middle - 1;
  }
}

int main(void) {
  state = (unsigned long long)number("TOURNEY_SEED");
  if (is("fault", "note")) leave_note();
  if (is("game", "knockout")) play_knockout();
  if (is("game", "light-cycles")) play_light_cycles();
  if (is("game", "huckle-buckle")) play_huckle_buckle();
  if (is("game", "chess")) play_chess();
  if (is("game", "bids")) play_bids();
  if (is("game", "guess")) play_guess();
}
