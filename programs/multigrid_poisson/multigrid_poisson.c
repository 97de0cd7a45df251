/* Solves a one-dimensional Poisson problem with recursive multigrid cycles and compares with
   the exact solution. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static int visits_per_level;

static void smooth(double *u, const double *f, int cells) {
    for (int sweep = 0; sweep < 2; sweep++)
        for (int i = 1; i < cells; i++)
            u[i] += (u[i - 1] + u[i + 1] + f[i] - 2 * u[i]) * 0.4;
}

static double defect(const double *u, const double *f, int i) {
    return f[i] + u[i - 1] - 2 * u[i] + u[i + 1];
}

static void cycle(double *u, const double *f, int cells) {
    if (cells == 2) {
        u[1] = f[1] / 2;
        return;
    }
    int coarse = cells / 2;
    double correction[coarse + 1];
    double load[coarse + 1];
    smooth(u, f, cells);
    for (int i = 0; i <= coarse; i++)
        correction[i] = load[i] = 0;
    for (int i = 1; i < coarse; i++)
        load[i] = defect(u, f, 2 * i - 1) + 2 * defect(u, f, 2 * i) + defect(u, f, 2 * i + 1);
    for (int visit = 0; visit < visits_per_level; visit++)
        cycle(correction, load, coarse);
    for (int i = 1; i < cells; i++)
        u[i] += (correction[i / 2] + correction[(i + 1) / 2]) / 2;
    smooth(u, f, cells);
}

int main(int argc, char **argv) {
    static double u[513], f[513];
    int levels = argc == 4 ? atoi(argv[1]) : 0;
    if (levels < 2 || levels > 9) {
        fputs("usage: multigrid_poisson LEVELS CYCLES VISITS (1 for V cycles, 2 for W)\n", stderr);
        return 2;
    }
    int cells = 1 << levels;
    visits_per_level = atoi(argv[3]);
    for (int i = 1; i < cells; i++)
        f[i] = 6.0 * i / cells / cells / cells;
    for (int left = atoi(argv[2]); left > 0; left--)
        cycle(u, f, cells);
    double worst = 0;
    for (int i = 1; i < cells; i++) {
        double x = (double)i / cells;
        worst = fmax(worst, fabs(u[i] - x * (1 - x * x)));
    }
    printf("%d cells, u(1/2) = %.5f, error %.0e\n", cells, u[cells / 2], worst);
    return worst > 1e-4;
}
