/* Counts up to a limit in a loop with an empty body. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: empty_loop LIMIT\n", stderr);
        return 2;
    }
    long limit = atol(argv[1]);
    volatile long counter; /* volatile keeps the optimiser from removing the loop */
    for (counter = 0; counter < limit; counter++) {
    }
    printf("counted to %ld\n", counter);
    return 0;
}
