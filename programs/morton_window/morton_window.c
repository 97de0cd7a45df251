/* Walks a grid in Z order by unpacking interleaved bits, and counts the runs of codes that cover
   a rectangle. */
#include <stdio.h>
#include <stdlib.h>

/* Packs the even-numbered bits of a 16-bit code into one byte. */
static unsigned gather(unsigned code) {
    code &= 0x5555;
    code = (code | code >> 1) & 0x3333;
    code = (code | code >> 2) & 0x0f0f;
    return (code | code >> 4) & 0x00ff;
}

static unsigned spread(unsigned byte) {
    byte = (byte | byte << 4) & 0x0f0f;
    byte = (byte | byte << 2) & 0x3333;
    return (byte | byte << 1) & 0x5555;
}

int main(int argc, char **argv) {
    if (argc != 5) {
        fputs("usage: morton_window LEFT TOP RIGHT BOTTOM\n", stderr);
        return 2;
    }
    unsigned left = (unsigned)atoi(argv[1]), top = (unsigned)atoi(argv[2]);
    unsigned right = (unsigned)atoi(argv[3]), bottom = (unsigned)atoi(argv[4]);
    if (left > right || top > bottom || right > 255 || bottom > 255) {
        fputs("the corners must be in order, from 0 to 255\n", stderr);
        return 2;
    }
    unsigned last = spread(right) | spread(bottom) << 1;
    unsigned cells = 0, runs = 0;
    int was_inside = 0;
    for (unsigned code = 0; code <= last; code++) {
        unsigned x = gather(code), y = gather(code >> 1);
        if ((spread(x) | spread(y) << 1) != code)
            return 1;
        int inside = x >= left && x <= right && y >= top && y <= bottom;
        cells += inside;
        runs += inside && !was_inside;
        was_inside = inside;
    }
    printf("%u cells in %u runs, ending at code %u\n", cells, runs, last);
    return cells != (right - left + 1) * (bottom - top + 1);
}
