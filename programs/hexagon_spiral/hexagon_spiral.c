/* Spirals outwards over a triangular lattice, counting the points within and on a circle and
   those on its mirror lines. */
#include <stdio.h>
#include <stdlib.h>

/* The six neighbours in axial coordinates, anticlockwise. */
static const int step_q[6] = {-1, -1, 0, 1, 1, 0};
static const int step_r[6] = {1, 0, -1, -1, 0, 1};

static int squared_distance(int q, int r) {
    return q * q + q * r + r * r;
}

static int on_mirror(int q, int r) {
    int s = -q - r;
    return q == 0 || r == 0 || s == 0 || q == r || r == s || s == q;
}

int main(int argc, char **argv) {
    if (argc != 3 || atoi(argv[1]) > 9999 || atoi(argv[2]) < 1) {
        fputs("usage: hexagon_spiral RINGS RADIUS_SQUARED\n", stderr);
        return 2;
    }
    int rings = atoi(argv[1]), bound = atoi(argv[2]);
    int within = 1, on_circle = 0, mirrored = 1; /* The origin is counted already. */
    for (int ring = 1; ring <= rings; ring++) {
        int q = ring, r = 0;
        for (int side = 0; side < 6; side++) {
            for (int along = 0; along < ring; along++) {
                int distance = squared_distance(q, r);
                if (distance <= bound) {
                    within++;
                    on_circle += distance == bound;
                    mirrored += on_mirror(q, r);
                }
                q += step_q[side];
                r += step_r[side];
            }
        }
        if (q != ring || r != 0)
            return 1;
    }
    /* Points off the mirror lines come in sets of twelve. */
    if ((within - mirrored) % 12 != 0)
        return 1;
    printf("%d within the circle, %d on it, %d on mirror lines\n", within, on_circle, mirrored);
    return 0;
}
