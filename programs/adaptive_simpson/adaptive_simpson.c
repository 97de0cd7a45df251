/* Integrates a function by recursive adaptive Simpson quadrature and compares with the closed
   form. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    double x, y;
} Point;

static double (*integrand)(double);
static int evaluations;
static int deepest;

static double runge(double x) {
    return 1 / (1 + 25 * x * x);
}

static double circle(double x) {
    return sqrt(1 - x * x);
}

static double kink(double x) {
    return sqrt(fabs(x - 0.3));
}

static Point evaluate(double x) {
    evaluations++;
    return (Point){x, integrand(x)};
}

static double panel(Point a, Point middle, Point b) {
    return (b.x - a.x) * (a.y + 4 * middle.y + b.y) / 6;
}

static double refine(Point a, Point middle, Point b, double tolerance, int depth) {
    Point left = evaluate((a.x + middle.x) / 2);
    Point right = evaluate((middle.x + b.x) / 2);
    double fine = panel(a, left, middle) + panel(middle, right, b);
    double change = fine - panel(a, middle, b);
    if (depth > deepest)
        deepest = depth;
    if (depth >= 30 || fabs(change) < 15 * tolerance)
        return fine + change / 15;
    double first_half = refine(a, left, middle, tolerance / 2, depth + 1);
    return first_half + refine(middle, right, b, tolerance / 2, depth + 1);
}

int main(int argc, char **argv) {
    const struct {
        const char *name;
        double (*function)(double);
        double exact;
    } cases[] = {
        {"runge", runge, 0.4 * atan(5)},
        {"circle", circle, 2 * atan(1)},
        {"kink", kink, (pow(1.3, 1.5) + pow(0.7, 1.5)) / 1.5},
    };
    for (int c = 0; argc == 3 && c < 3; c++) {
        if (strcmp(argv[1], cases[c].name) != 0)
            continue;
        integrand = cases[c].function;
        double area = refine(evaluate(-1), evaluate(0), evaluate(1), atof(argv[2]), 0);
        printf("%.7f from %d evaluations, depth %d\n", area, evaluations, deepest);
        return fabs(area - cases[c].exact) > 1e-7;
    }
    fputs("usage: adaptive_simpson runge|circle|kink TOLERANCE\n", stderr);
    return 2;
}
