/* Propagates an integer wave across a membrane with obstacles, then runs time backwards to
   recover the pluck. */
#include <stdio.h>
#include <stdlib.h>

enum { PLUCK = 4000 };

typedef struct {
    int side;
    int *now;
    int *before;
    char *pinned;
} Membrane;

static void exchange(Membrane *m) {
    int *held = m->now;
    m->now = m->before;
    m->before = held;
}

static void leapfrog(Membrane *m) {
    for (int y = 1; y < m->side - 1; y++) {
        for (int at = y * m->side + 1; at < (y + 1) * m->side - 1; at++) {
            if (m->pinned[at])
                continue;
            const int *u = m->now + at;
            int curvature = u[-1] + u[1] + u[-m->side] + u[m->side] - 4 * *u;
            m->before[at] = 2 * *u - m->before[at] + curvature / 3;
        }
    }
    exchange(m);
}

static long displacement(const Membrane *m) {
    long total = 0;
    for (int at = 0; at < m->side * m->side; at++)
        total += abs(m->now[at]);
    return total;
}

int main(int argc, char **argv) {
    int side = argc == 4 ? atoi(argv[1]) : 0;
    if (side < 5 || side > 100) {
        fputs("usage: reversible_wave SIDE STEPS PIN_SPACING\n", stderr);
        return 2;
    }
    int steps = atoi(argv[2]);
    int spacing = atoi(argv[3]);
    int cells = side * side;
    Membrane m = {side, calloc(cells, sizeof(int)), calloc(cells, sizeof(int)), calloc(cells, 1)};
    if (!m.now || !m.before || !m.pinned)
        return 1;
    for (int at = 0; spacing > 0 && at < cells; at += spacing)
        m.pinned[at] = 1;
    int source = 2 * side + 3;
    m.now[source] = m.before[source] = PLUCK;
    long widest = 0;
    for (int t = 0; t < steps; t++) {
        leapfrog(&m);
        long spread = displacement(&m);
        widest = spread > widest ? spread : widest;
    }
    exchange(&m);
    for (int t = 0; t < steps; t++)
        leapfrog(&m);
    int restored = displacement(&m) == PLUCK && m.now[source] == PLUCK;
    printf("greatest displacement %ld, pluck %s\n", widest, restored ? "restored" : "lost");
    free(m.now);
    free(m.before);
    free(m.pinned);
    return !restored;
}
