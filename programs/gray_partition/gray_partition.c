/* Finds the most even two-way split of some weights in Gray-code order, and compares two quick
   heuristics with it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WEIGHTS = 24 };

static long exact_gap(const long *weights, int n, int *ties) {
    long difference = 0;
    for (int i = 0; i < n; i++)
        difference += weights[i];
    long best = difference;
    unsigned moved = 0;
    for (unsigned step = 1; step < 1u << (n - 1); step++) {
        int item = 0;
        while (!(step >> item & 1))
            item++;
        moved ^= 1u << item;
        difference += moved >> item & 1 ? -2 * weights[item] : 2 * weights[item];
        if (labs(difference) < best) {
            best = labs(difference);
            *ties = 0;
        }
        *ties += labs(difference) == best;
    }
    return best;
}

static long take_largest(long *pool, int *size) {
    int top = 0;
    for (int i = 1; i < *size; i++)
        if (pool[i] > pool[top])
            top = i;
    long value = pool[top];
    pool[top] = pool[--*size];
    return value;
}

static long greedy_gap(const long *weights, int n) {
    long pool[MAX_WEIGHTS];
    long gap = 0;
    memcpy(pool, weights, n * sizeof *pool);
    while (n > 0)
        gap = labs(gap - take_largest(pool, &n));
    return gap;
}

static long differencing_gap(long *pool, int n) {
    while (n > 1) {
        long first = take_largest(pool, &n);
        long second = take_largest(pool, &n);
        pool[n++] = first - second;
    }
    return pool[0];
}

static long alternating_gap(const long *weights, int n) {
    long gap = 0;
    for (int i = 0; i < n; i++)
        gap += i % 2 ? weights[i] : -weights[i];
    return labs(gap);
}

int main(int argc, char **argv) {
    int n = argc == 4 ? atoi(argv[1]) : 0;
    int bits = argc == 4 ? atoi(argv[2]) : 0;
    if (n < 2 || n > MAX_WEIGHTS || bits < 1 || bits > 40) {
        fputs("usage: gray_partition WEIGHTS BITS SEED\n", stderr);
        return 2;
    }
    long weights[MAX_WEIGHTS];
    unsigned long long x = strtoull(argv[3], NULL, 10);
    for (int i = 0; i < n; i++) {
        x = (x ^ x >> 29) * 0xbf58476d1ce4e5b9 + 1;
        weights[i] = 1 + (long)(x >> (64 - bits));
    }
    int ties = 0;
    long exact = exact_gap(weights, n, &ties);
    long greedy = greedy_gap(weights, n);
    printf("dealing the weights in turn leaves a gap of %ld\n", alternating_gap(weights, n));
    long differenced = differencing_gap(weights, n);
    printf("best gap %ld in %d ways, greedy %ld, differencing %ld\n", exact, ties, greedy, differenced);
    return exact > greedy || exact > differenced;
}
