/* Computes the covariance matrix of correlated samples in two passes and online, and compares
   the two. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX_VARIABLES 10

static float samples[400][MAX_VARIABLES];
static int variables;
static int observations;

static void generate(float coupling) {
    unsigned state = 20160401;
    for (int t = 0; t < observations; t++) {
        float previous = 0;
        for (int v = 0; v < variables; v++) {
            state = state * 134775813u + 1;
            previous = coupling * previous + (state >> 16) / 6553.6f;
            samples[t][v] = previous;
        }
    }
}

static void two_pass(double scatter[][MAX_VARIABLES]) {
    double mean[MAX_VARIABLES] = {0};
    for (int t = 0; t < observations; t++)
        for (int v = 0; v < variables; v++)
            mean[v] += (double)samples[t][v] / observations;
    for (int a = 0; a < variables; a++)
        for (int b = 0; b <= a; b++)
            for (int t = 0; t < observations; t++)
                scatter[a][b] += (samples[t][a] - mean[a]) * (samples[t][b] - mean[b]);
}

static void online(double scatter[][MAX_VARIABLES]) {
    double mean[MAX_VARIABLES] = {0};
    for (int t = 0; t < observations; t++) {
        for (int a = 0; a < variables; a++) {
            double surprise = samples[t][a] - mean[a];
            mean[a] += surprise / (t + 1);
            for (int b = 0; b <= a; b++)
                scatter[a][b] += surprise * (samples[t][b] - mean[b]);
        }
    }
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: covariance_matrix VARIABLES OBSERVATIONS COUPLING\n", stderr);
        return 2;
    }
    variables = atoi(argv[1]);
    observations = atoi(argv[2]);
    if (variables < 2 || variables > MAX_VARIABLES || observations < 2 || observations > 400)
        return 2;
    double batch[MAX_VARIABLES][MAX_VARIABLES] = {{0}};
    double running[MAX_VARIABLES][MAX_VARIABLES] = {{0}};
    generate(strtof(argv[3], NULL));
    two_pass(batch);
    online(running);
    int differing = 0;
    for (int a = 0; a < variables; a++)
        for (int b = 0; b <= a; b++)
            differing += fabs(batch[a][b] - running[a][b]) > 1e-6;
    printf("cov(0, 1) = %.4f, %d entries differ\n", batch[1][0] / (observations - 1), differing);
    return differing != 0;
}
