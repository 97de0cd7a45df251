/* Computes Spearman's and Kendall's rank correlations, with ties, for a noisy trend. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

struct observation {
    int value[2];
    int doubled_rank[2];
};

static int sign(int x) {
    return (x > 0) - (x < 0);
}

/* Ranks are doubled and centred on zero, which keeps midranks whole. */
static void assign_ranks(struct observation *data, int n, int axis) {
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            data[i].doubled_rank[axis] += sign(data[i].value[axis] - data[j].value[axis]);
}

static double spearman(const struct observation *data, int n) {
    double xy = 0, xx = 0, yy = 0;
    for (int i = 0; i < n; i++) {
        double x = data[i].doubled_rank[0];
        double y = data[i].doubled_rank[1];
        xy += x * y;
        xx += x * x;
        yy += y * y;
    }
    return xy / sqrt(xx * yy);
}

static double kendall(const struct observation *data, int n) {
    long balance = 0, untied_x = 0, untied_y = 0;
    for (const struct observation *a = data; a < data + n; a++) {
        for (const struct observation *b = data; b < a; b++) {
            int x = sign(a->value[0] - b->value[0]);
            int y = sign(a->value[1] - b->value[1]);
            balance += x * y;
            untied_x += x != 0;
            untied_y += y != 0;
        }
    }
    return balance / sqrt((double)untied_x * untied_y);
}

static double footrule(const struct observation *data, int n) {
    long distance = 0;
    for (int i = 0; i < n; i++)
        distance += abs(data[i].doubled_rank[0] - data[i].doubled_rank[1]);
    return 1 - 1.5 * distance / ((double)n * n - 1);
}

int main(int argc, char **argv) {
    if (argc != 4 || atoi(argv[1]) < 3 || atoi(argv[3]) < 1) {
        fputs("usage: rank_correlation COUNT SLOPE NOISE\n", stderr);
        return 2;
    }
    int n = atoi(argv[1]);
    int slope = atoi(argv[2]);
    int noise = atoi(argv[3]);
    struct observation *data = calloc(n, sizeof *data);
    if (!data)
        return 1;
    long state = 271828;
    for (int i = 0; i < n; i++) {
        state = state * 48271 % 2147483647;
        data[i].value[0] = state % 60;
        data[i].value[1] = slope * data[i].value[0] + state / 60 % noise;
    }
    assign_ranks(data, n, 0);
    assign_ranks(data, n, 1);
    printf("rho %.4f, tau-b %.4f, footrule %.4f\n", spearman(data, n), kendall(data, n), footrule(data, n));
    free(data);
    return 0;
}
