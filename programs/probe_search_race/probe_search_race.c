/* Looks up keys in a sorted table by binary, galloping and interpolation search and counts the
 * probes of each. */
#include <stdio.h>
#include <stdlib.h>

enum { SIZE = 512 };
static long table[SIZE];

static int bisect(long key, int low, int high, int *probes) {
    while (low < high) {
        int middle = (low + high) / 2;
        ++*probes;
        if (table[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static int gallop(long key, int *probes) {
    int bound = 1;
    while (bound < SIZE && table[bound] < key) {
        ++*probes;
        bound *= 2;
    }
    return bisect(key, bound / 2, bound < SIZE ? bound : SIZE, probes);
}

static int interpolate(long key, int *probes) {
    int low = 0, high = SIZE - 1;
    while (table[low] < key) {
        if (table[high] < key)
            return high + 1;
        int guess = low + (key - table[low]) * (high - low) / (table[high] - table[low]);
        ++*probes;
        if (table[guess] < key)
            low = guess + 1;
        else if (table[guess] > key)
            high = guess - 1;
        else
            return guess;
    }
    return low;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: probe_search_race LOOKUPS uniform|cubic|clustered\n", stderr);
        return 2;
    }
    char shape = argv[2][0] == 'c' ? argv[2][1] : 0;
    for (long i = 0; i < SIZE; i++)
        table[i] = i * 10 + i * i % 7 + (shape == 'u' ? i * i * i : shape == 'l' ? i / 32 * 9000 : 0);
    int binary = 0, galloping = 0, interpolation = 0;
    for (int left = atoi(argv[1]); left > 0; left--) {
        long key = table[left * 197L % SIZE] + left % 3 - 1;
        int place = bisect(key, 0, SIZE, &binary);
        if (gallop(key, &galloping) != place || interpolate(key, &interpolation) != place)
            return 1;
    }
    printf("probes: binary %d, galloping %d, interpolation %d\n", binary, galloping, interpolation);
    return 0;
}
