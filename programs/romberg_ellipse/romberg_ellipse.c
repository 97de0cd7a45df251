/* Finds arc lengths of quarter ellipses by Romberg extrapolation in long double and checks
   them with the arithmetic-geometric mean. */
#include <stdio.h>
#include <stdlib.h>

typedef long double real;

static const real half_pi = 1.57079632679489661923L;

static real magnitude(real x) {
    return x < 0 ? -x : x;
}

static real heron(real square) {
    real root = 1;
    for (real next = (1 + square) / 2; next < root; next = (root + square / root) / 2)
        root = next;
    return root;
}

/* Speed along the ellipse under the rational parametrisation t = tan(angle / 2). */
static real speed(real t, real minor) {
    real scale = 1 + t * t;
    real sine = 2 * t / scale;
    return 2 * heron(minor * minor + (1 - minor * minor) * sine * sine) / scale;
}

static real romberg(real minor, int *levels) {
    real row[20] = {(speed(0, minor) + speed(1, minor)) / 2};
    for (int level = 1;; level++) {
        long cells = 1L << level;
        real estimate = row[0] / 2;
        real previous = row[level - 1];
        for (long i = 1; i < cells; i += 2)
            estimate += speed((real)i / cells, minor) / cells;
        real power = 4;
        for (int k = 0; k < level; k++, power *= 4) {
            real better = estimate + (estimate - row[k]) / (power - 1);
            row[k] = estimate;
            estimate = better;
        }
        row[level] = estimate;
        ++*levels;
        if (level == 19 || (level > 4 && magnitude(estimate - previous) < 1e-9L))
            return estimate;
    }
}

static real by_means(real b) {
    real a = 1;
    real sum = (1 + b * b) / 2;
    for (int i = 0; i < 8; i++) {
        real gap = (a - b) / 2;
        sum -= (1 << i) * gap * gap;
        b = heron(a * b);
        a -= gap;
    }
    return half_pi * sum / a;
}

int main(int argc, char **argv) {
    real minor = argc == 4 ? atof(argv[1]) : 0;
    if (minor <= 0 || minor > 1 || atof(argv[2]) <= 0 || atof(argv[2]) > 1) {
        fputs("usage: romberg_ellipse MINOR_AXIS SHRINK COUNT (both in 0 to 1)\n", stderr);
        return 2;
    }
    real total = 0;
    int levels = 0;
    int wrong = 0;
    for (int left = atoi(argv[3]); left > 0; left--, minor *= atof(argv[2])) {
        real arc = romberg(minor, &levels);
        wrong += magnitude(arc - by_means(minor)) > 1e-6L;
        total += arc;
    }
    printf("arcs total %.5f after %d halvings, %d wrong\n", (double)total, levels, wrong);
    return wrong != 0;
}
