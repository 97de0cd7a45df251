/* Drives flow through a channel with the D2Q9 lattice Boltzmann method and checks that mass is
   conserved. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const int dx[9] = {0, 1, 0, -1, 0, 1, -1, -1, 1};
static const int dy[9] = {0, 0, 1, 0, -1, 1, 1, -1, -1};
static const int opposite[9] = {0, 3, 4, 1, 2, 7, 8, 5, 6};
static const double share[9] = {16, 4, 4, 4, 4, 1, 1, 1, 1};

static double fluid[100][9];
static double moved[100][9];

static double moments(const double *cell, double *u, double *v) {
    double density = 0;
    *u = *v = 0;
    for (int d = 0; d < 9; d++) {
        density += cell[d];
        *u += dx[d] * cell[d];
        *v += dy[d] * cell[d];
    }
    *u /= density;
    *v /= density;
    return density;
}

static void collide(double *cell, double rate) {
    double u, v;
    double density = moments(cell, &u, &v);
    u += 0.001 / rate;
    for (int d = 0; d < 9; d++) {
        double along = 3 * (dx[d] * u + dy[d] * v);
        double shape = 1 + along + along * along / 2 - 1.5 * (u * u + v * v);
        cell[d] += rate * (share[d] / 36 * density * shape - cell[d]);
    }
}

static void stream(int length, int width) {
    for (int at = 0; at < length * width; at++) {
        for (int d = 0; d < 9; d++) {
            int x = (at % length + dx[d] + length) % length;
            int y = at / length + dy[d];
            if (y < 0 || y >= width)
                moved[at][opposite[d]] = fluid[at][d];
            else
                moved[y * length + x][d] = fluid[at][d];
        }
    }
    memcpy(fluid, moved, length * width * sizeof fluid[0]);
}

int main(int argc, char **argv) {
    int length = argc == 5 ? atoi(argv[1]) : 0;
    int width = argc == 5 ? atoi(argv[2]) : 0;
    if (length < 1 || width < 1 || length > 100 / width) {
        fputs("usage: lattice_boltzmann LENGTH WIDTH STEPS RELAXATION\n", stderr);
        return 2;
    }
    int cells = length * width;
    double rate = atof(argv[4]);
    for (int at = 0; at < cells; at++)
        for (int d = 0; d < 9; d++)
            fluid[at][d] = share[d] / 36;
    for (int step = atoi(argv[3]); step > 0; step--) {
        for (int at = 0; at < cells; at++)
            collide(fluid[at], rate);
        stream(length, width);
    }
    double mass = 0;
    double flow = 0;
    for (int at = 0; at < cells; at++) {
        double u, v;
        mass += moments(fluid[at], &u, &v);
        flow += u;
    }
    printf("mass %.6f, mean speed %.5f\n", mass, flow / cells);
    return !(mass > cells - 1e-8 && mass < cells + 1e-8);
}
