/* Fits a mixture of binomial distributions by expectation-maximisation and checks that the fit
   keeps the sample mean. */
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    double weight, chance;
} Component;

static int histogram[65];
static int tosses;

static double draw_sample(int components, int size) {
    unsigned long state = 99;
    double heads_seen = 0;
    for (int i = 0; i < size; i++) {
        unsigned bias = 256 * (1 + i % components) / (components + 1);
        int heads = 0;
        for (int t = 0; t < tosses; t++) {
            state = state * 25214903917 + 11;
            heads += (state >> 40 & 255) < bias;
        }
        histogram[heads]++;
        heads_seen += heads;
    }
    return heads_seen / size;
}

static double likelihood(Component c, int heads) {
    double p = c.weight;
    for (int t = 0; t < tosses; t++)
        p *= t < heads ? c.chance : 1 - c.chance;
    return p;
}

static void improve(Component *model, int components, int size) {
    double members[8] = {0}, successes[8] = {0};
    for (int heads = 0; heads <= tosses; heads++) {
        if (histogram[heads] == 0)
            continue;
        double joint[8];
        double evidence = 0;
        for (int c = 0; c < components; c++) {
            joint[c] = likelihood(model[c], heads);
            evidence += joint[c];
        }
        for (int c = 0; c < components; c++) {
            double share = histogram[heads] * joint[c] / evidence;
            members[c] += share;
            successes[c] += share * heads;
        }
    }
    for (int c = 0; c < components; c++)
        model[c] = (Component){members[c] / size, successes[c] / members[c] / tosses};
}

int main(int argc, char **argv) {
    int components = argc == 4 ? atoi(argv[1]) : 0;
    if (components < 1 || components > 8 || (tosses = atoi(argv[2])) < 1 || tosses > 64) {
        fputs("usage: mixture_em COMPONENTS TOSSES ITERATIONS\n", stderr);
        return 2;
    }
    Component model[8];
    double mean = draw_sample(components, 150);
    for (int c = 0; c < components; c++)
        model[c] = (Component){1.0 / components, 0.4 + 0.03 * c};
    for (int left = atoi(argv[3]); left > 0; left--)
        improve(model, components, 150);
    printf("chances");
    for (int c = 0; c < components; c++) {
        printf(" %.3f", model[c].chance);
        mean -= model[c].weight * model[c].chance * tosses;
    }
    putchar('\n');
    return mean * mean > 1e-12;
}
