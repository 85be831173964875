/* faulty-echo COUNT asks an interactor's questions: it prints that many numbers, and exits with 0
 * if each comes back. Without COUNT it is the player, and prints every line that it reads. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char** argv) {
  char line[32];
  setvbuf(stdout, NULL, _IOLBF, 0);
  while (argc == 1 && fgets(line, sizeof line, stdin) != NULL) fputs(line, stdout);
  for (long left = argc == 1 ? 0 : atol(argv[1]); left > 0; --left) {
    printf("%ld\n", left);
    if (fgets(line, sizeof line, stdin) == NULL || atol(line) != left) return 1;
  }
}
