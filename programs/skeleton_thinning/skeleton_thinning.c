/* Thins a thick binary figure, stored one word a row, to its skeleton with the Zhang-Suen
   rules. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static int inside(char figure, int x, int y, int size, int thickness) {
    int dx = abs(x - size / 2);
    int dy = abs(y - size / 2);
    int outer = size / 2 - 1;
    int inner = outer - thickness;
    switch (figure) {
    case 'r':
        return dx * dx + dy * dy <= outer * outer && dx * dx + dy * dy > inner * inner;
    case 'c':
        return abs(dx - dy) < thickness;
    default:
        return dx > inner || dy > inner;
    }
}

/* The eight neighbours as bits, clockwise from north. */
static unsigned surroundings(const uint64_t *rows, int x, int y) {
    static const int east[8] = {0, 1, 1, 1, 0, -1, -1, -1};
    static const int south[8] = {-1, -1, 0, 1, 1, 1, 0, -1};
    unsigned ring = 0;
    for (int k = 0; k < 8; k++)
        ring |= (rows[y + south[k]] >> (x + east[k]) & 1) << k;
    return ring;
}

static int bit_count(uint64_t bits) {
    int count = 0;
    for (; bits; bits &= bits - 1)
        count++;
    return count;
}

static int removable(unsigned ring, int phase) {
    static const unsigned guards[2][2] = {{0x15, 0x54}, {0x45, 0x51}};
    int neighbours = bit_count(ring);
    if (neighbours < 2 || neighbours > 6 || bit_count(~ring & (ring >> 1 | ring << 7) & 255) != 1)
        return 0;
    return (~ring & guards[phase][0]) && (~ring & guards[phase][1]);
}

static int peel(uint64_t *rows, int size, int phase) {
    uint64_t doomed[64] = {0};
    int removed = 0;
    for (int y = 1; y < size - 1; y++)
        for (int x = 1; x < size - 1; x++)
            if (rows[y] >> x & 1 && removable(surroundings(rows, x, y), phase))
                doomed[y] |= UINT64_C(1) << x;
    for (int y = 0; y < size; y++) {
        rows[y] &= ~doomed[y];
        removed += bit_count(doomed[y]);
    }
    return removed;
}

int main(int argc, char **argv) {
    int size = argc == 4 ? atoi(argv[2]) : 0;
    if (size < 5 || size > 64) {
        fputs("usage: skeleton_thinning ring|cross|frame SIZE THICKNESS\n", stderr);
        return 2;
    }
    uint64_t rows[64] = {0};
    int thickness = atoi(argv[3]);
    int area = 0;
    for (int y = 1; y < size - 1; y++) {
        for (int x = 1; x < size - 1; x++)
            rows[y] |= (uint64_t)inside(argv[1][0], x, y, size, thickness) << x;
        area += bit_count(rows[y]);
    }
    int left = area;
    int passes = 0;
    for (int removed = 1; removed > 0; passes++) {
        removed = peel(rows, size, 0);
        removed += peel(rows, size, 1);
        left -= removed;
    }
    printf("%d pixels thinned to %d in %d passes\n", area, left, passes);
    return 0;
}
