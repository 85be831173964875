/* Both sides of a problem with many queries. With an input file it is the validator, which doubles
 * each number. Without one it is the solution, which asks and checks. */
#include <stdio.h>
#include <stdlib.h>

enum { accepted = 42, rejected = 43 };

static long read_number(FILE* from) {
  char line[32];
  return fgets(line, sizeof line, from) == NULL ? -1 : strtol(line, NULL, 10);
}

static void say(long number) {
  printf("%ld\n", number);
  fflush(stdout);
}

static int validate(const char* path) {
  FILE* input = fopen(path, "r");
  if (input == NULL) return 1;
  const long queries = read_number(input);
  fclose(input);
  say(queries);
  for (long query = 0; query < queries; ++query) {
    if (read_number(stdin) != query) return rejected;
    say(2 * query);
  }
  return accepted;
}

int main(int count, char** words) {
  if (count > 1) return validate(words[1]);
  const long queries = read_number(stdin);
  for (long query = 0; query < queries; ++query) {
    say(query);
    if (read_number(stdin) != 2 * query) return 1;
  }
  return 0;
}
