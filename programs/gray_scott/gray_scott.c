/* Runs the Gray-Scott reaction-diffusion equations on a small torus with a nine-point
   Laplacian. */
#include <stdio.h>
#include <stdlib.h>

#define SIDE 18

typedef float Field[SIDE][SIDE];

struct dish {
    Field food, agent;
};

static void wrap_edges(Field f, int n) {
    for (int i = 1; i <= n; i++) {
        f[i][0] = f[i][n];
        f[i][n + 1] = f[i][1];
    }
    for (int j = 0; j <= n + 1; j++) {
        f[0][j] = f[n][j];
        f[n + 1][j] = f[1][j];
    }
}

static float laplacian(Field f, int i, int j) {
    float sides = f[i - 1][j] + f[i + 1][j] + f[i][j - 1] + f[i][j + 1];
    float corners = f[i - 1][j - 1] + f[i - 1][j + 1] + f[i + 1][j - 1] + f[i + 1][j + 1];
    return 0.2f * sides + 0.05f * corners - f[i][j];
}

static void react(struct dish *from, struct dish *to, int n, float feed, float decay) {
    wrap_edges(from->food, n);
    wrap_edges(from->agent, n);
    for (int i = 1; i <= n; i++) {
        for (int j = 1; j <= n; j++) {
            float u = from->food[i][j];
            float v = from->agent[i][j];
            to->food[i][j] = u + laplacian(from->food, i, j) - u * v * v + feed * (1 - u);
            to->agent[i][j] = v + 0.5f * laplacian(from->agent, i, j) + u * v * v - (feed + decay) * v;
        }
    }
}

static float mean(Field f, int n) {
    float sum = 0;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= n; j++)
            sum += f[i][j];
    return sum / (n * n);
}

int main(int argc, char **argv) {
    static struct dish dishes[2];
    int n = argc == 5 ? atoi(argv[1]) : 0;
    if (n < 4 || n > SIDE - 2) {
        fputs("usage: gray_scott SIDE STEPS FEED DECAY\n", stderr);
        return 2;
    }
    int steps = abs(atoi(argv[2]));
    float feed = strtof(argv[3], NULL);
    float decay = strtof(argv[4], NULL);
    for (int i = 1; i <= n; i++) {
        for (int j = 1; j <= n; j++) {
            dishes[0].food[i][j] = 1;
            dishes[0].agent[i][j] = i <= 3 && j <= 4 ? 0.6f : 0;
        }
    }
    for (int t = 0; t < steps; t++)
        react(&dishes[t % 2], &dishes[1 - t % 2], n, feed, decay);
    printf("mean food %.3f, mean agent %.3f\n", mean(dishes[steps % 2].food, n), mean(dishes[steps % 2].agent, n));
    return 0;
}
