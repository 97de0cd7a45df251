/* Solves a shifted graph Laplacian system in compressed-row form by conjugate gradients. */
#include <stdio.h>
#include <stdlib.h>

#define MAX_ROWS 128

struct csr {
    int rows;
    int start[MAX_ROWS + 1];
    int column[5 * MAX_ROWS];
    double value[5 * MAX_ROWS];
};

static void build_ring(struct csr *m, int rows, int chord, double shift) {
    const int offsets[5] = {0, 1, rows - 1, chord, rows - chord};
    int used = 0;
    m->rows = rows;
    for (int i = 0; i < rows; i++) {
        m->start[i] = used;
        for (int k = 0; k < 5; k++) {
            m->column[used] = (i + offsets[k]) % rows;
            m->value[used++] = k ? -1 : 4 + shift * (1 + i % 3);
        }
    }
    m->start[rows] = used;
}

static void product(const struct csr *m, const double *x, double *y) {
    for (int i = 0; i < m->rows; i++) {
        double sum = 0;
        for (int k = m->start[i]; k < m->start[i + 1]; k++)
            sum += m->value[k] * x[m->column[k]];
        y[i] = sum;
    }
}

static double inner(const double *x, const double *y, int n) {
    double sum = 0;
    while (n-- > 0)
        sum += *x++ * *y++;
    return sum;
}

static int solve_for_unit_load(const struct csr *m, double *x) {
    double residual[MAX_ROWS] = {1};
    double direction[MAX_ROWS] = {1};
    double image[MAX_ROWS];
    double energy = 1;
    int steps = 0;
    for (; energy > 1e-20 && steps < 1000; steps++) {
        product(m, direction, image);
        double stride = energy / inner(direction, image, m->rows);
        for (int i = 0; i < m->rows; i++) {
            x[i] += stride * direction[i];
            residual[i] -= stride * image[i];
        }
        double next = inner(residual, residual, m->rows);
        for (int i = 0; i < m->rows; i++)
            direction[i] = residual[i] + next / energy * direction[i];
        energy = next;
    }
    return steps;
}

int main(int argc, char **argv) {
    static struct csr matrix;
    static double x[MAX_ROWS], load[MAX_ROWS];
    int rows = argc == 4 ? atoi(argv[1]) : 0;
    if (rows < 3 || rows > MAX_ROWS || atoi(argv[2]) < 1 || atoi(argv[2]) >= rows) {
        fputs("usage: csr_conjugate_gradient ROWS CHORD SHIFT\n", stderr);
        return 2;
    }
    build_ring(&matrix, rows, atoi(argv[2]), atof(argv[3]));
    int steps = solve_for_unit_load(&matrix, x);
    product(&matrix, x, load);
    load[0] -= 1;
    printf("x[0] = %.6f after %d steps\n", x[0], steps);
    return inner(load, load, rows) > 1e-16;
}
