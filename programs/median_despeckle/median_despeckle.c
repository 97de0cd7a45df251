/* Removes salt-and-pepper noise from a shaded picture with a sliding-histogram median filter. */
#include <stdio.h>
#include <stdlib.h>

#define LEVELS 64
#define MAX_SIDE 48

struct window {
    short count[LEVELS];
    int median;
    int darker;
};

static unsigned char noisy[MAX_SIDE][MAX_SIDE];
static int side;

static int shade(int y, int x) {
    return 8 + (x * x + y * side) * 24 / (side * side);
}

static int clamp(int coordinate) {
    return coordinate < 0 ? 0 : coordinate >= side ? side - 1 : coordinate;
}

static void change_column(struct window *w, int y, int x, int radius, int delta) {
    for (int row = y - radius; row <= y + radius; row++) {
        int level = noisy[clamp(row)][clamp(x)];
        w->count[level] += delta;
        if (level < w->median)
            w->darker += delta;
    }
}

static int settle(struct window *w, int half) {
    while (w->darker > half)
        w->darker -= w->count[--w->median];
    while (w->darker + w->count[w->median] <= half)
        w->darker += w->count[w->median++];
    return w->median;
}

static int filtered_row_error(int y, int radius) {
    struct window w = {0};
    int error = 0;
    for (int x = -radius; x < radius; x++)
        change_column(&w, y, x, radius, 1);
    for (int x = 0; x < side; x++) {
        change_column(&w, y, x + radius, radius, 1);
        error += abs(settle(&w, 2 * radius * (radius + 1)) - shade(y, x));
        change_column(&w, y, x - radius, radius, -1);
    }
    return error;
}

int main(int argc, char **argv) {
    int radius = argc == 4 ? atoi(argv[2]) : 0;
    if (radius < 1 || radius > 20 || (side = atoi(argv[1])) < 1 || side > MAX_SIDE) {
        fputs("usage: median_despeckle SIDE RADIUS NOISE_PERCENT\n", stderr);
        return 2;
    }
    int percent = atoi(argv[3]);
    int before = 0;
    int after = 0;
    long dust = 31337;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            dust = dust * 40692 % 2147483399;
            noisy[y][x] = dust % 100 < percent ? (dust >> 12 & 1) * (LEVELS - 1) : shade(y, x);
            before += abs(noisy[y][x] - shade(y, x));
        }
    }
    for (int y = 0; y < side; y++)
        after += filtered_row_error(y, radius);
    printf("absolute error %d before, %d after\n", before, after);
    return after > before;
}
