/* Estimates the volume of a unit ball from pseudo-random and Halton points, beside the exact
   value. */
#include <stdio.h>
#include <stdlib.h>

#define PI 3.14159265358979324

struct counter {
    int base;
    int digits[32];
    double value;
};

static void advance(struct counter *c) {
    double place = 1.0 / c->base;
    int i = 0;
    for (; c->digits[i] == c->base - 1; i++) {
        c->digits[i] = 0;
        c->value -= (c->base - 1) * place;
        place /= c->base;
    }
    c->digits[i]++;
    c->value += place;
}

static int halton_hits(int dimensions, int points) {
    static const int bases[8] = {2, 3, 5, 7, 11, 13, 17, 19};
    struct counter axes[8] = {{0}};
    int hits = 0;
    for (int d = 0; d < dimensions; d++)
        axes[d].base = bases[d];
    while (points-- > 0) {
        double radius = 0;
        for (int d = 0; d < dimensions; d++) {
            advance(&axes[d]);
            radius += axes[d].value * axes[d].value;
        }
        hits += radius < 1;
    }
    return hits;
}

static double uniform(void) {
    static int s[3] = {11, 2345, 6789};
    s[0] = s[0] * 171 % 30269;
    s[1] = s[1] * 172 % 30307;
    s[2] = s[2] * 170 % 30323;
    double sum = s[0] / 30269.0 + s[1] / 30307.0 + s[2] / 30323.0;
    return sum - (int)sum;
}

static int random_hits(int dimensions, int points) {
    int hits = 0;
    while (points-- > 0) {
        double radius = 0;
        for (int d = 0; d < dimensions && radius < 1; d++) {
            double x = uniform();
            radius += x * x;
        }
        hits += radius < 1;
    }
    return hits;
}

static double exact(int dimensions) {
    return dimensions < 2 ? dimensions + 1 : 2 * PI / dimensions * exact(dimensions - 2);
}

int main(int argc, char **argv) {
    int dimensions = argc == 3 ? atoi(argv[1]) : 0;
    if (dimensions < 1 || dimensions > 8 || atoi(argv[2]) < 1) {
        fputs("usage: ball_volume DIMENSIONS POINTS\n", stderr);
        return 2;
    }
    int points = atoi(argv[2]);
    double cell = (double)(1 << dimensions) / points;
    printf("random %.3f, ", cell * random_hits(dimensions, points));
    printf("Halton %.3f, exact %.3f\n", cell * halton_hits(dimensions, points), exact(dimensions));
    return 0;
}
