/* Multiplies two integer matrices in tiles and verifies the product with Freivalds' test. */
#include <stdio.h>
#include <stdlib.h>

static unsigned noise;

static int small_random(void) {
    noise = noise * 214013u + 2531011u;
    return (int)(noise >> 28) - 8;
}

static int tile_end(int start, int tile, int n) {
    return start + tile < n ? start + tile : n;
}

static void multiply(int n, int tile, int a[n][n], int b[n][n], int c[n][n]) {
    for (int row = 0; row < n; row += tile) {
        for (int inner = 0; inner < n; inner += tile) {
            for (int column = 0; column < n; column += tile) {
                int last = tile_end(column, tile, n);
                for (int i = row; i < tile_end(row, tile, n); i++)
                    for (int k = inner; k < tile_end(inner, tile, n); k++)
                        for (int j = column; j < last; j++)
                            c[i][j] += a[i][k] * b[k][j];
            }
        }
    }
}

static void apply(int n, int m[n][n], const int *x, int *y) {
    for (int i = 0; i < n; i++) {
        y[i] = 0;
        for (int j = 0; j < n; j++)
            y[i] += m[i][j] * x[j];
    }
}

int main(int argc, char **argv) {
    int n = argc == 4 ? atoi(argv[1]) : 0;
    if (n < 1 || n > 64 || atoi(argv[2]) < 1) {
        fputs("usage: blocked_matmul ORDER TILE SEED\n", stderr);
        return 2;
    }
    noise = (unsigned)atoi(argv[3]);
    int a[n][n], b[n][n], c[n][n];
    int probe[64], halfway[64], direct[64], staged[64];
    for (int i = 0; i < n; i++) {
        probe[i] = small_random();
        for (int j = 0; j < n; j++) {
            a[i][j] = small_random();
            b[i][j] = small_random();
            c[i][j] = 0;
        }
    }
    multiply(n, atoi(argv[2]), a, b, c);
    apply(n, c, probe, direct);
    apply(n, b, probe, halfway);
    apply(n, a, halfway, staged);
    int trace = 0;
    int mismatches = 0;
    for (int i = 0; i < n; i++) {
        trace += c[i][i];
        mismatches += direct[i] != staged[i];
    }
    printf("trace %d, %d mismatches\n", trace, mismatches);
    return mismatches != 0;
}
