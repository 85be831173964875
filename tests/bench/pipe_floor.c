/* The floor for executables: a move's line and its answer over two pipes, both ends on one core. */
#define _GNU_SOURCE
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

int main(int count, char** words) {
  const long exchanges = count == 2 ? atol(words[1]) : 0;
  cpu_set_t core;
  CPU_ZERO(&core);
  CPU_SET(sched_getcpu(), &core);
  int there[2];
  int back[2];
  if (exchanges <= 0 || sched_setaffinity(0, sizeof core, &core) || pipe(there) || pipe(back)) {
    fputs("usage: pipe-floor EXCHANGES\n", stderr);
    return 2;
  }
  char line[64];
  if (fork() == 0) {
    close(there[1]);
    while (read(there[0], line, sizeof line) > 0 && write(back[1], "1 0\n", 4) > 0) continue;
    return 0;
  }
  const double began = seconds_now();
  for (long done = 0; done < exchanges; ++done) {
    if (write(there[1], "move 1 0\n", 9) <= 0 || read(back[0], line, sizeof line) <= 0) return 1;
  }
  printf("{\"seconds\": %.6f}\n", seconds_now() - began);
  return 0;
}
