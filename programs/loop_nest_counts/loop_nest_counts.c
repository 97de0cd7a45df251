/* Counts the trips of triangular, harmonic, doubling and unrolled loop nests and checks each
   against a formula. */
#include <stdio.h>
#include <stdlib.h>

/* The counter is volatile so that every trip really happens. */
static volatile long trips;

static long tetrahedral(int n) {
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= i; j++)
            for (int k = j; k <= i; k++)
                trips++;
    return (long)n * (n + 1) * (n + 2) / 6;
}

static long harmonic(int n) {
    for (int stride = 1; stride <= n; stride++)
        for (int at = stride; at <= n; at += stride)
            trips++;
    long expected = 0;
    long root = 1;
    for (; root * root <= n; root++)
        expected += 2 * (n / root);
    return expected - (root - 1) * (root - 1);
}

static long doubling(int n) {
    for (int limit = n; limit > 0; limit--)
        for (long power = 1; power <= limit; power *= 2)
            trips++;
    long expected = 0;
    for (long power = 1; power <= n; power *= 2)
        expected += n - power + 1;
    return expected;
}

static long unrolled(int n) {
    for (int length = 0; length < n; length++) {
        int left = length;
        for (; left >= 4; left -= 4) {
            trips++;
            trips++;
            trips++;
            trips++;
        }
        while (left-- > 0)
            trips++;
    }
    return (long)n * (n - 1) / 2;
}

int main(int argc, char **argv) {
    if (argc != 3 || atoi(argv[1]) < 0 || atoi(argv[2]) < 0) {
        fputs("usage: loop_nest_counts DEEP_LIMIT WIDE_LIMIT\n", stderr);
        return 2;
    }
    long (*const nests[4])(int) = {tetrahedral, harmonic, doubling, unrolled};
    const int limits[4] = {atoi(argv[1]), atoi(argv[2]), atoi(argv[2]), 5 * atoi(argv[1])};
    long totals[4] = {0};
    for (int divisor = 1; divisor <= 5; divisor++) {
        for (int i = 0; i < 4; i++) {
            trips = 0;
            long expected = nests[i](limits[i] / divisor);
            if (trips != expected)
                return 1;
            totals[i] += trips;
        }
    }
    printf("trips %ld, %ld, %ld and %ld, all as predicted\n", totals[0], totals[1], totals[2], totals[3]);
    return 0;
}
