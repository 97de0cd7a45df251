/* Estimates how often open sites span a square lattice, by recursive cluster growth from the
   top row. */
#include <stdio.h>
#include <stdlib.h>

enum site { CLOSED, OPEN, WET };

static unsigned char lattice[34][34];
static unsigned long long stream = 0x9e3779b97f4a7c15;

static int scatter(int side, unsigned percent) {
    int open = 0;
    for (int y = 1; y <= side; y++) {
        for (int x = 1; x <= side; x++) {
            stream = stream * 2862933555777941757ull + 3037000493ull;
            lattice[y][x] = (stream >> 40) % 100 < percent ? OPEN : CLOSED;
            open += lattice[y][x] == OPEN;
        }
    }
    return open;
}

static int soak(int y, int x) {
    if (lattice[y][x] != OPEN)
        return 0;
    lattice[y][x] = WET;
    int size = 1 + soak(y + 1, x);
    size += soak(y, x - 1);
    size += soak(y, x + 1);
    return size + soak(y - 1, x);
}

static int count_in_row(int y, int side, enum site kind) {
    int count = 0;
    for (int x = 1; x <= side; x++)
        count += lattice[y][x] == kind;
    return count;
}

int main(int argc, char **argv) {
    int side = argc == 4 ? atoi(argv[1]) : 0;
    if (side < 1 || side > 32) {
        fputs("usage: site_percolation SIDE OPEN_PERCENT TRIALS\n", stderr);
        return 2;
    }
    int trials = atoi(argv[3]);
    int spanning = 0;
    int largest = 0;
    for (int trial = 0; trial < trials; trial++) {
        int dry = scatter(side, (unsigned)atoi(argv[2]));
        for (int x = 1; x <= side; x++) {
            int size = soak(1, x);
            dry -= size;
            if (size > largest)
                largest = size;
        }
        spanning += count_in_row(side, side, WET) > 0;
        for (int y = 1; y <= side; y++)
            dry -= count_in_row(y, side, OPEN);
        if (dry != 0)
            return 1;
    }
    printf("%d of %d lattices span, largest cluster %d\n", spanning, trials, largest);
    return 0;
}
