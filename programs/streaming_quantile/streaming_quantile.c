/* Tracks a quantile of a stream with the five-marker P-square estimator, then replays the
   stream to find its true rank. */
#include <stdio.h>
#include <stdlib.h>

struct markers {
    double height[5], position[5], target[5], drift[5];
};

static double sample(unsigned *state, int skew) {
    double x = 100;
    for (int i = 0; i < skew; i++) {
        *state = *state * 747796405u + 2891336453u;
        x *= (*state >> 8) / 16777216.0;
    }
    return x;
}

static void shift_marker(struct markers *m, int i, int direction) {
    double *h = m->height;
    double *n = m->position;
    double above = (n[i] - n[i - 1] + direction) * (h[i + 1] - h[i]) / (n[i + 1] - n[i]);
    double below = (n[i + 1] - n[i] - direction) * (h[i] - h[i - 1]) / (n[i] - n[i - 1]);
    double parabolic = h[i] + direction * (above + below) / (n[i + 1] - n[i - 1]);
    if (h[i - 1] < parabolic && parabolic < h[i + 1])
        h[i] = parabolic;
    else
        h[i] += direction * (h[i + direction] - h[i]) / (n[i + direction] - n[i]);
    n[i] += direction;
}

static void observe(struct markers *m, double x) {
    for (int i = 1; i < 5; i++) {
        if (x < m->height[i])
            m->position[i]++;
        m->target[i] += m->drift[i];
    }
    for (int i = 1; i < 4; i++) {
        double lag = m->target[i] - m->position[i];
        if (lag >= 1 && m->position[i + 1] - m->position[i] > 1)
            shift_marker(m, i, 1);
        else if (lag <= -1 && m->position[i] - m->position[i - 1] > 1)
            shift_marker(m, i, -1);
    }
}

int main(int argc, char **argv) {
    double p;
    int count, skew;
    if (argc != 4 || sscanf(argv[1], "%lf", &p) != 1 || sscanf(argv[2], "%d", &count) != 1 ||
        sscanf(argv[3], "%d", &skew) != 1) {
        fputs("usage: streaming_quantile FRACTION COUNT SKEW\n", stderr);
        return EXIT_FAILURE;
    }
    struct markers m = {.drift = {0, p / 2, p, (1 + p) / 2, 1}};
    for (int i = 0; i < 5; i++) {
        m.height[i] = 25 * i;
        m.position[i] = i;
        m.target[i] = 4 * m.drift[i];
    }
    unsigned state = 5;
    for (int i = 0; i < count; i++)
        observe(&m, sample(&state, skew));
    int below = 0;
    state = 5;
    for (int i = 0; i < count; i++)
        below += sample(&state, skew) < m.height[2];
    printf("estimate %.2f, above %d of %d samples\n", m.height[2], below, count);
    return EXIT_SUCCESS;
}
