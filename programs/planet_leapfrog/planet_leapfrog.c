/* Advances a star and its planets under mutual gravity with the leapfrog method and checks the
   energy. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

struct body {
    double mass, position[3], velocity[3];
};

static double separation(const struct body *a, const struct body *b, double offset[3]) {
    double square = 0;
    for (int k = 0; k < 3; k++) {
        offset[k] = b->position[k] - a->position[k];
        square += offset[k] * offset[k];
    }
    return sqrt(square);
}

static void kick(struct body *bodies, int n, double dt) {
    for (struct body *a = bodies; a < bodies + n; a++) {
        for (struct body *b = a + 1; b < bodies + n; b++) {
            double offset[3];
            double r = separation(a, b, offset);
            double pull = dt / (r * r * r);
            for (int k = 0; k < 3; k++) {
                a->velocity[k] += b->mass * pull * offset[k];
                b->velocity[k] -= a->mass * pull * offset[k];
            }
        }
    }
}

static void drift(struct body *bodies, int n, double dt) {
    for (int i = 0; i < n; i++)
        for (int k = 0; k < 3; k++)
            bodies[i].position[k] += dt * bodies[i].velocity[k];
}

static double energy(const struct body *bodies, int n) {
    double total = 0;
    double offset[3];
    for (int i = 0; i < n; i++) {
        for (int k = 0; k < 3; k++)
            total += bodies[i].mass * bodies[i].velocity[k] * bodies[i].velocity[k] / 2;
        for (int j = 0; j < i; j++)
            total -= bodies[i].mass * bodies[j].mass / separation(&bodies[i], &bodies[j], offset);
    }
    return total;
}

int main(int argc, char **argv) {
    struct body bodies[16] = {{.mass = 1}};
    int n = argc == 4 ? atoi(argv[1]) : 0;
    if (n < 2 || n > 16) {
        fputs("usage: planet_leapfrog BODIES STEPS TIME_STEP\n", stderr);
        return 2;
    }
    double dt = atof(argv[3]);
    for (int i = 1; i < n; i++) {
        bodies[i].mass = 0.001;
        bodies[i].position[i % 2] = i;
        bodies[i].velocity[1 - i % 2] = 1 / sqrt(i);
        bodies[i].velocity[2] = 0.02 * (i % 3);
    }
    double before = energy(bodies, n);
    for (int left = atoi(argv[2]); left > 0; left--) {
        drift(bodies, n, dt / 2);
        kick(bodies, n, dt);
        drift(bodies, n, dt / 2);
    }
    double after = energy(bodies, n);
    printf("energy %.6f to %.6f, first planet at y = %.3f\n", before, after, bodies[1].position[1]);
    return fabs(after / before - 1) > 1e-3;
}
