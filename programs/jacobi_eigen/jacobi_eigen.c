/* Diagonalises a symmetric matrix with cyclic Jacobi rotations and checks that the trace is
   kept. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX_ORDER 20

static double a[MAX_ORDER][MAX_ORDER];
static int order;

static double off_diagonal(void) {
    double sum = 0;
    for (int p = 0; p < order; p++)
        for (int q = p + 1; q < order; q++)
            sum += a[p][q] * a[p][q];
    return sum;
}

static void turn(double *x, double *y, double cosine, double sine) {
    double old = *x;
    *x = cosine * old - sine * *y;
    *y = sine * old + cosine * *y;
}

static void annihilate(int p, int q) {
    double theta = (a[q][q] - a[p][p]) / (2 * a[p][q]);
    double tangent = (theta < 0 ? -1 : 1) / (fabs(theta) + sqrt(theta * theta + 1));
    double cosine = 1 / sqrt(tangent * tangent + 1);
    for (int k = 0; k < order; k++)
        turn(&a[k][p], &a[k][q], cosine, tangent * cosine);
    for (int k = 0; k < order; k++)
        turn(&a[p][k], &a[q][k], cosine, tangent * cosine);
}

int main(int argc, char **argv) {
    if (argc != 3 || (order = atoi(argv[1])) < 2 || order > MAX_ORDER) {
        fputs("usage: jacobi_eigen ORDER SHAPE (0 tridiagonal, 1 minimum, 2 Hilbert)\n", stderr);
        return 2;
    }
    int shape = atoi(argv[2]);
    double trace = 0;
    for (int i = 0; i < order; i++) {
        for (int j = 0; j <= i; j++) {
            if (shape == 0)
                a[i][j] = i == j ? 2 : -(i - j == 1);
            else
                a[i][j] = shape == 1 ? j + 1 : 1.0 / (i + j + 1);
            a[j][i] = a[i][j];
        }
        trace += a[i][i];
    }
    int sweeps = 0;
    for (; off_diagonal() > 1e-20; sweeps++)
        for (int p = 0; p < order; p++)
            for (int q = p + 1; q < order; q++)
                if (fabs(a[p][q]) > 1e-13)
                    annihilate(p, q);
    double largest = a[0][0];
    for (int i = 0; i < order; i++) {
        trace -= a[i][i];
        if (a[i][i] > largest)
            largest = a[i][i];
    }
    printf("largest eigenvalue %.5f after %d sweeps\n", largest, sweeps);
    return fabs(trace) > 1e-9;
}
