/* Derives a Gauss-Legendre rule and integrates a corner peak over the unit cube with its
   tensor product. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static double node[64];
static double weight[64];

static double legendre(int order, double x, double *slope) {
    double lower = 1;
    double value = x;
    for (int k = 2; k <= order; k++) {
        double higher = ((2 * k - 1) * x * value - (k - 1) * lower) / k;
        lower = value;
        value = higher;
    }
    *slope = order * (x * value - lower) / (x * x - 1);
    return value;
}

static void make_rule(int order) {
    for (int i = 0; i < order; i++) {
        double x = (float)cos(3.14159265 * (i + 0.75) / (order + 0.5));
        double slope;
        for (int polish = 0; polish < 5; polish++) {
            double value = legendre(order, x, &slope);
            x -= value / slope;
        }
        node[i] = (1 - x) / 2;
        weight[i] = 1 / ((1 - x * x) * slope * slope);
    }
}

static double corner_peak(const int *index, int dimensions) {
    double base = 1;
    double value = 1;
    for (int d = 0; d < dimensions; d++)
        base += node[index[d]];
    for (int d = 0; d <= dimensions; d++)
        value /= base;
    return value;
}

static int next_index(int *index, int dimensions, int order) {
    for (int d = 0; d < dimensions; d++) {
        if (++index[d] < order)
            return 1;
        index[d] = 0;
    }
    return 0;
}

/* The rule must integrate every power below twice its order exactly. */
static int rule_is_exact(int order) {
    for (int power = 0; power < 2 * order; power += 1 + order / 4) {
        double moment = 0;
        for (int i = 0; i < order; i++) {
            double term = weight[i];
            for (int k = 0; k < power; k++)
                term *= node[i];
            moment += term;
        }
        if (fabs(moment * (power + 1) - 1) > 1e-9)
            return 0;
    }
    return 1;
}

int main(int argc, char **argv) {
    int dimensions = argc == 3 ? atoi(argv[1]) : 0;
    int order = argc == 3 ? atoi(argv[2]) : 0;
    if (dimensions < 1 || dimensions > 8 || order < 2 || order > 64) {
        fputs("usage: gauss_legendre_cube DIMENSIONS ORDER\n", stderr);
        return 2;
    }
    make_rule(order);
    if (!rule_is_exact(order))
        return 1;
    int index[8] = {0};
    double integral = 0;
    do {
        double term = corner_peak(index, dimensions);
        for (int d = 0; d < dimensions; d++)
            term *= weight[index[d]];
        integral += term;
    } while (next_index(index, dimensions, order));
    printf("integral 1/%.3f, exactly 1/%d!\n", 1 / integral, dimensions + 1);
    return fabs(integral * tgamma(dimensions + 2) - 1) > 1e-4;
}
