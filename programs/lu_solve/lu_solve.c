/* Solves a linear system by LU decomposition with partial pivoting and compares with the known
   solution. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static double entry(char kind, int i, int j, int n) {
    if (kind == 'l')
        return i < j ? (i + 1.0) / (j + 1) : (j + 1.0) / (i + 1);
    if (kind == 'c')
        return 1 + (j - i + n) % n;
    unsigned mixed = (unsigned)(i * n + j + 1) * 2654435761u;
    return ((mixed ^ mixed >> 13) * 40503u >> 20) / 2048.0 - 1;
}

/* Each row carries its right-hand side in column n. */
static int decompose(double **rows, int n) {
    int swaps = 0;
    for (int k = 0; k < n; k++) {
        int pivot = k;
        for (int i = k + 1; i < n; i++)
            if (fabs(rows[i][k]) > fabs(rows[pivot][k]))
                pivot = i;
        double *held = rows[k];
        rows[k] = rows[pivot];
        rows[pivot] = held;
        swaps += pivot != k;
        for (int i = k + 1; i < n; i++) {
            rows[i][k] /= rows[k][k];
            for (int j = k + 1; j < n; j++)
                rows[i][j] -= rows[i][k] * rows[k][j];
        }
    }
    return swaps;
}

static void substitute(double **rows, int n) {
    for (int i = 1; i < n; i++)
        for (int j = 0; j < i; j++)
            rows[i][n] -= rows[i][j] * rows[j][n];
    for (int i = n - 1; i >= 0; i--) {
        for (int j = i + 1; j < n; j++)
            rows[i][n] -= rows[i][j] * rows[j][n];
        rows[i][n] /= rows[i][i];
    }
}

int main(int argc, char **argv) {
    double *rows[64];
    int n = argc == 3 ? atoi(argv[2]) : 0;
    if (n < 1 || n > 64) {
        fputs("usage: lu_solve random|lehmer|circulant ORDER\n", stderr);
        return 2;
    }
    for (int i = 0; i < n; i++) {
        rows[i] = calloc(n + 1, sizeof(double));
        if (!rows[i])
            return 1;
        for (int j = 0; j < n; j++) {
            rows[i][j] = entry(argv[1][0], i, j, n);
            rows[i][n] += rows[i][j] * j;
        }
    }
    int swaps = decompose(rows, n);
    substitute(rows, n);
    double determinant = swaps % 2 ? -1 : 1;
    int correct = 0;
    for (int i = 0; i < n; i++) {
        determinant *= rows[i][i];
        correct += fabs(rows[i][n] - i) < 1e-8;
        free(rows[i]);
    }
    printf("determinant %.4g, %d of %d unknowns correct\n", determinant, correct, n);
    return correct != n;
}
