/* Solves a nonlinear tridiagonal system with Broyden's rank-one updates to an inverse
   Jacobian. */
#include <stdio.h>
#include <stdlib.h>

#define MAX_UNKNOWNS 32

static int n;
static double inverse[MAX_UNKNOWNS * MAX_UNKNOWNS];

static double residual(const double *x, double stiffness, double *f) {
    double size = 0;
    for (int i = 0; i < n; i++) {
        double left = i > 0 ? x[i - 1] : 0;
        double right = i + 1 < n ? x[i + 1] : 0;
        f[i] = (3 - stiffness * x[i]) * x[i] - left - 2 * right + 1;
        size += f[i] * f[i];
    }
    return size;
}

static void propose(const double *f, double *step) {
    for (int i = 0; i < n; i++) {
        step[i] = 0;
        for (int j = 0; j < n; j++)
            step[i] -= inverse[i * n + j] * f[j];
    }
}

/* After taking `step`, the old inverse would next propose `again`. */
static void update_inverse(const double *step, const double *again) {
    double denominator = 0;
    for (int i = 0; i < n; i++)
        denominator += step[i] * (step[i] - again[i]);
    for (int j = 0; j < n; j++) {
        double projection = 0;
        for (int i = 0; i < n; i++)
            projection += step[i] * inverse[i * n + j];
        for (int i = 0; i < n; i++)
            inverse[i * n + j] += again[i] * projection / denominator;
    }
}

int main(int argc, char **argv) {
    if (argc != 3 || (n = atoi(argv[1])) < 2 || n > MAX_UNKNOWNS) {
        fputs("usage: broyden_system UNKNOWNS STIFFNESS\n", stderr);
        return 2;
    }
    double stiffness = strtod(argv[2], NULL);
    double x[MAX_UNKNOWNS] = {0}, f[MAX_UNKNOWNS], step[MAX_UNKNOWNS], again[MAX_UNKNOWNS];
    for (int i = 0; i < n; i++) {
        x[i] = -1;
        inverse[i * n + i] = 1 / (3 + 2 * stiffness);
    }
    double size = residual(x, stiffness, f);
    int iterations = 0;
    for (; size > 1e-22 && iterations < 200; iterations++) {
        propose(f, step);
        for (int i = 0; i < n; i++)
            x[i] += step[i];
        size = residual(x, stiffness, f);
        propose(f, again);
        update_inverse(step, again);
    }
    printf("x[0] = %.6f after %d iterations\n", x[0], iterations);
    return !(size <= 1e-22);
}
