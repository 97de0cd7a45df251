/* Simulates rods of unequal mass bouncing in a tube, one collision at a time, and checks the
   kinetic energy. */
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    double x, v, mass;
} Rod;

/* Gap g lies between rods g - 1 and g; the first and last gaps end at the walls. */
static int next_collision(const Rod *rods, int n, double *when) {
    int soonest = 0;
    *when = 1e30;
    for (int g = 0; g <= n; g++) {
        double closing = (g > 0 ? rods[g - 1].v : 0) - (g < n ? rods[g].v : 0);
        if (closing <= 0)
            continue;
        double room = (g < n ? rods[g].x : 2.0 * n) - (g > 0 ? rods[g - 1].x + 1 : 0);
        if (room / closing < *when) {
            *when = room / closing;
            soonest = g;
        }
    }
    return soonest;
}

static void bounce(Rod *a, Rod *b) {
    double centre = (a->mass * a->v + b->mass * b->v) / (a->mass + b->mass);
    a->v = 2 * centre - a->v;
    b->v = 2 * centre - b->v;
}

static double kinetic(const Rod *rods, int n) {
    double total = 0;
    for (int i = 0; i < n; i++)
        total += rods[i].mass * rods[i].v * rods[i].v / 2;
    return total;
}

int main(int argc, char **argv) {
    if (argc != 4 || atoi(argv[1]) < 2 || atof(argv[3]) <= 0) {
        fputs("usage: hard_rod_gas RODS COLLISIONS MASS_RATIO\n", stderr);
        return 2;
    }
    int n = atoi(argv[1]);
    double ratio = atof(argv[3]);
    Rod *rods = malloc(n * sizeof *rods);
    if (!rods)
        return 1;
    for (int i = 0; i < n; i++)
        rods[i] = (Rod){2 * i + 0.1 + i * 7 % 11 / 14.0, (i * 37 + 5) % 23 / 11.5 - 1, i % 2 ? ratio : 1};
    double start = kinetic(rods, n);
    double clock = 0;
    int wall_hits = 0;
    for (int left = atoi(argv[2]); left > 0; left--) {
        double wait;
        int gap = next_collision(rods, n, &wait);
        for (int i = 0; i < n; i++)
            rods[i].x += wait * rods[i].v;
        clock += wait;
        if (gap > 0 && gap < n) {
            bounce(&rods[gap - 1], &rods[gap]);
        } else {
            rods[gap ? n - 1 : 0].v *= -1;
            wall_hits++;
        }
    }
    double ratio_kept = kinetic(rods, n) / start;
    printf("time %.2f, %d wall hits, energy ratio %.6f\n", clock, wall_hits, ratio_kept);
    free(rods);
    return ratio_kept < 0.999999 || ratio_kept > 1.000001;
}
