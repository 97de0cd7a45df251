/* Counts the triples in an array that sum to zero, by trying every one. */
#include <stdio.h>
#include <stdlib.h>

static int count_triples(const int *values, int n) {
    int found = 0;
    for (int i = 0; i < n; i++)
        for (int j = i + 1; j < n; j++)
            for (int k = j + 1; k < n; k++)
                if (values[i] + values[j] + values[k] == 0)
                    found++;
    return found;
}

int main(int argc, char **argv) {
    int values[256];
    int n = argc == 4 ? atoi(argv[1]) : 0;
    int range = argc == 4 ? atoi(argv[2]) : 0;
    if (n < 3 || n > 256 || range < 1 || range > 30000) {
        fputs("usage: three_sum COUNT RANGE SEED\n", stderr);
        return 2;
    }
    unsigned state = (unsigned)atoi(argv[3]);
    for (int i = 0; i < n; i++) {
        state = state * 1103515245u + 12345u;
        values[i] = (int)(state >> 16) % (2 * range + 1) - range;
    }
    printf("%d triples among %d numbers sum to zero\n", count_triples(values, n), n);
    return 0;
}
