/* Fills an array from rand(), then reseeds and counts the entries that the generator
   reproduces. */
#include <stdio.h>
#include <stdlib.h>

#define CAPACITY 4096

static void fill(int *values, int count, unsigned seed) {
    srand(seed);
    for (int i = 0; i < count; i++)
        values[i] = rand();
}

static int count_reproduced(const int *values, int count, unsigned seed) {
    int matches = 0;
    srand(seed);
    for (int i = 0; i < count; i++)
        if (values[i] == rand())
            matches++;
    return matches;
}

int main(int argc, char **argv) {
    int values[CAPACITY];
    int count = argc == 4 ? atoi(argv[1]) : 0;
    if (count < 1 || count > CAPACITY) {
        fputs("usage: rand_array COUNT PASSES SEED\n", stderr);
        return 2;
    }
    int passes = atoi(argv[2]);
    unsigned seed = (unsigned)atoi(argv[3]);
    int matches = 0;
    for (int pass = 0; pass < passes; pass++) {
        fill(values, count, seed + pass);
        matches += count_reproduced(values, count, seed + pass);
    }
    printf("%d of %d values reproduced\n", matches, count * passes);
    return matches != count * passes;
}
