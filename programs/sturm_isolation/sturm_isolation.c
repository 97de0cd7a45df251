/* Isolates the real roots of a Chebyshev polynomial less a constant with a Sturm chain, then
   narrows each by bisection. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

struct polynomial {
    int degree;
    double c[17];
};

static struct polynomial chain[18];
static int links;
static double roots[16];
static int found;

static struct polynomial chebyshev(int degree) {
    struct polynomial older = {0, {1}};
    struct polynomial newer = {1, {0, 1}};
    while (newer.degree < degree) {
        struct polynomial next = {newer.degree + 1, {0}};
        for (int i = 0; i <= next.degree; i++)
            next.c[i] = (i ? 2 * newer.c[i - 1] : 0) - older.c[i];
        older = newer;
        newer = next;
    }
    return newer;
}

static struct polynomial negated_remainder(struct polynomial a, const struct polynomial *b) {
    for (; a.degree >= b->degree; a.degree--) {
        double factor = a.c[a.degree] / b->c[b->degree];
        for (int i = 0; i <= b->degree; i++)
            a.c[a.degree - b->degree + i] -= factor * b->c[i];
    }
    for (int i = 0; i <= a.degree; i++)
        a.c[i] = -a.c[i];
    while (a.degree > 0 && fabs(a.c[a.degree]) < 1e-9)
        a.degree--;
    return a;
}

static int sign_changes(double x) {
    int changes = 0;
    int was_negative = 0;
    for (int k = 0; k < links; k++) {
        double value = 0;
        for (int i = chain[k].degree; i >= 0; i--)
            value = value * x + chain[k].c[i];
        changes += k > 0 && (value < 0) != was_negative;
        was_negative = value < 0;
    }
    return changes;
}

static void isolate(double low, int low_changes, double high, int high_changes) {
    if (low_changes <= high_changes || found == 16)
        return;
    double middle = (low + high) / 2;
    if (high - low < 1e-9) {
        roots[found++] = middle;
        return;
    }
    int changes = sign_changes(middle);
    isolate(low, low_changes, middle, changes);
    isolate(middle, changes, high, high_changes);
}

int main(int argc, char **argv) {
    int degree = argc == 3 ? atoi(argv[1]) : 0;
    if (degree < 3 || degree > 16) {
        fputs("usage: sturm_isolation DEGREE CONSTANT\n", stderr);
        return 2;
    }
    chain[0] = chebyshev(degree);
    chain[0].c[0] -= atof(argv[2]);
    chain[1].degree = degree - 1;
    for (int i = 1; i <= degree; i++)
        chain[1].c[i - 1] = i * chain[0].c[i];
    for (links = 2; chain[links - 1].degree > 0; links++)
        chain[links] = negated_remainder(chain[links - 2], &chain[links - 1]);
    isolate(-1.3, sign_changes(-1.3), 1.1, sign_changes(1.1));
    double squares = 0;
    for (int i = 0; i < found; i++)
        squares += roots[i] * roots[i];
    printf("%d roots from %.5f, squares sum to %.4f\n", found, roots[0], squares);
    return fabs(squares - degree / 2.0) > 1e-5;
}
