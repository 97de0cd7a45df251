/* Drops grains on an abelian sandpile, sizes the avalanches and accounts for every grain. */
#include <stdio.h>
#include <stdlib.h>

struct pile {
    int side;
    long lost;
    unsigned char height[1024];
    short unstable[1024];
    int pending;
};

static void add_grain(struct pile *p, int row, int column) {
    if (row < 0 || column < 0 || row >= p->side || column >= p->side) {
        p->lost++;
        return;
    }
    int site = row * p->side + column;
    if (++p->height[site] == 4)
        p->unstable[p->pending++] = (short)site;
}

static int relax(struct pile *p) {
    int topplings = 0;
    while (p->pending > 0) {
        int site = p->unstable[--p->pending];
        int row = site / p->side;
        int column = site % p->side;
        for (; p->height[site] >= 4; topplings++) {
            p->height[site] -= 4;
            add_grain(p, row - 1, column);
            add_grain(p, row + 1, column);
            add_grain(p, row, column - 1);
            add_grain(p, row, column + 1);
        }
    }
    return topplings;
}

int main(int argc, char **argv) {
    struct pile p = {.side = argc == 4 ? atoi(argv[1]) : 0};
    if (p.side < 2 || p.side > 32) {
        fputs("usage: sandpile_avalanches SIDE GRAINS centre|scatter|edge\n", stderr);
        return 2;
    }
    int grains = atoi(argv[2]);
    int by_size[4] = {0};
    unsigned wander = 1;
    for (int g = 0; g < grains; g++) {
        wander = wander * 75 % 65537;
        if (argv[3][0] == 's')
            add_grain(&p, wander % p.side, wander / 64 % p.side);
        else
            add_grain(&p, argv[3][0] == 'e' ? 1 : p.side / 2, p.side / 2);
        int decade = 0;
        for (int size = relax(&p); size > 0 && decade < 3; size /= 10)
            decade++;
        by_size[decade]++;
    }
    long kept = 0;
    for (int site = 0; site < p.side * p.side; site++)
        kept += p.height[site];
    printf("%ld kept, %ld lost\n", kept, p.lost);
    printf("avalanches: %d small, %d medium, %d large\n", by_size[1], by_size[2], by_size[3]);
    return kept + p.lost != grains;
}
