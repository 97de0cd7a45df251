/* Runs a one-dimensional electrostatic particle-in-cell model and checks that momentum is
   conserved. */
#include <stdio.h>
#include <stdlib.h>

#define DT 0.2

static double position[256];
static double velocity[256];
static int particles;
static int cells;

static void deposit(double *charge) {
    double each = (double)cells / particles;
    for (int c = 0; c < cells; c++)
        charge[c] = -1;
    for (int p = 0; p < particles; p++) {
        int c = (int)position[p];
        double beyond = position[p] - c;
        charge[c % cells] += each * (1 - beyond);
        charge[(c + 1) % cells] += each * beyond;
    }
}

static double solve_field(const double *charge, double *field) {
    double enclosed = 0;
    double mean = 0;
    double energy = 0;
    for (int c = 0; c < cells; c++) {
        field[c] = enclosed + charge[c] / 2;
        enclosed += charge[c];
        mean += field[c] / cells;
    }
    for (int c = 0; c < cells; c++) {
        field[c] -= mean;
        energy += field[c] * field[c] / 2;
    }
    return energy;
}

static double push(const double *field) {
    double momentum = 0;
    for (int p = 0; p < particles; p++) {
        int c = (int)position[p];
        double beyond = position[p] - c;
        velocity[p] += DT * ((1 - beyond) * field[c % cells] + beyond * field[(c + 1) % cells]);
        position[p] += DT * velocity[p];
        while (position[p] < 0)
            position[p] += cells;
        while (position[p] >= cells)
            position[p] -= cells;
        momentum += velocity[p];
    }
    return momentum;
}

int main(int argc, char **argv) {
    particles = argc == 5 ? atoi(argv[1]) & ~1 : 0;
    if (particles < 2 || particles > 256 || (cells = atoi(argv[2])) < 2 || cells > 64) {
        fputs("usage: plasma_oscillation PARTICLES CELLS STEPS BEAM_SPEED\n", stderr);
        return 2;
    }
    double beam = atof(argv[4]);
    for (int p = 0; p < particles; p++) {
        double fraction = (p + 0.5) / particles;
        position[p] = cells * (fraction + 0.1 * fraction * (1 - fraction));
        velocity[p] = p % 2 ? beam : -beam;
    }
    double charge[64], field[64];
    double peak = 0;
    double momentum = 0;
    for (int step = atoi(argv[3]); step > 0; step--) {
        deposit(charge);
        double energy = solve_field(charge, field);
        peak = energy > peak ? energy : peak;
        momentum = push(field);
    }
    int conserved = momentum * momentum < 1e-16;
    printf("peak field energy %.4f, momentum %s\n", peak, conserved ? "conserved" : "drifted");
    return !conserved;
}
