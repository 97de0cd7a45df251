/* Factors a variable-band symmetric matrix in skyline storage as L D L' and solves a system
   with it. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static int first[256];
static int origin[256];
static float store[6000];

#define AT(i, j) store[origin[i] + (j)]

static int assemble(int n, int band, unsigned seed, float *load) {
    int used = 0;
    for (int i = 0; i < n; i++) {
        seed = seed * 69069 + 1;
        int reach = 1 + (int)(seed >> 16) % band;
        first[i] = i > reach ? i - reach : 0;
        origin[i] = used - first[i];
        used += i - first[i] + 1;
        AT(i, i) = 1;
        load[i] = 1;
        for (int j = first[i]; j < i; j++) {
            float coupling = 1.0f / (i - j);
            AT(i, j) = -coupling;
            AT(i, i) += coupling;
            AT(j, j) += coupling;
        }
    }
    return used;
}

static void factorise(int n) {
    for (int i = 0; i < n; i++) {
        for (int j = first[i]; j <= i; j++) {
            float sum = AT(i, j);
            for (int k = first[i] > first[j] ? first[i] : first[j]; k < j; k++)
                sum -= AT(i, k) * AT(j, k) * AT(k, k);
            AT(i, j) = j < i ? sum / AT(j, j) : sum;
        }
    }
}

static void solve(int n, float *x) {
    for (int i = 0; i < n; i++)
        for (int j = first[i]; j < i; j++)
            x[i] -= AT(i, j) * x[j];
    for (int i = 0; i < n; i++)
        x[i] /= AT(i, i);
    for (int i = n - 1; i > 0; i--)
        for (int j = first[i]; j < i; j++)
            x[j] -= AT(i, j) * x[i];
}

int main(int argc, char **argv) {
    int n = argc == 4 ? atoi(argv[1]) : 0;
    int band = argc == 4 ? atoi(argv[2]) : 0;
    if (n < 1 || n > 256 || band < 1 || band >= 6000 / n) {
        fputs("usage: skyline_cholesky ORDER BAND SEED\n", stderr);
        return 2;
    }
    float x[256];
    int stored = assemble(n, band, (unsigned)atoi(argv[3]), x);
    factorise(n);
    solve(n, x);
    int ones = 0;
    for (int i = 0; i < n; i++)
        ones += fabsf(x[i] - 1) < 1e-3f;
    printf("%d entries stored, last pivot %.3f, %d unknowns equal 1\n", stored, AT(n - 1, n - 1), ones);
    return ones != n;
}
