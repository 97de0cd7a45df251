/* Counts the subsets that hit a target by meeting in the middle over two merged lists of half
   sums. */
#include <stdio.h>
#include <stdlib.h>

/* Adds one item to a sorted list of sums by merging it, from the top, with its shifted self. */
static void add_item(int *sums, int count, int item) {
    int without = count - 1;
    int with = count - 1;
    for (int out = 2 * count - 1; with >= 0; out--) {
        if (without >= 0 && sums[without] > sums[with] + item)
            sums[out] = sums[without--];
        else
            sums[out] = sums[with--] + item;
    }
}

static int *all_sums(const int *items, int n) {
    int *sums = calloc((size_t)1 << n, sizeof *sums);
    if (sums == NULL)
        exit(1);
    for (int i = 0; i < n; i++)
        add_item(sums, 1 << i, items[i]);
    return sums;
}

static long count_subsets(const int *items, int n, int target) {
    int half = n / 2;
    int *left = all_sums(items, half);
    int *right = all_sums(items + half, n - half);
    int at_most = 1 << (n - half);
    int below = at_most;
    long ways = 0;
    for (int i = 0; i < 1 << half; i++) {
        while (at_most > 0 && left[i] + right[at_most - 1] > target)
            at_most--;
        while (below > 0 && left[i] + right[below - 1] >= target)
            below--;
        ways += at_most - below;
    }
    free(left);
    free(right);
    return ways;
}

static int distinct_sums(const int *items, int n, int *widest_gap) {
    int *sums = all_sums(items, n);
    int distinct = 1;
    for (int i = 1; i < 1 << n; i++) {
        int gap = sums[i] - sums[i - 1];
        distinct += gap != 0;
        if (gap > *widest_gap)
            *widest_gap = gap;
    }
    free(sums);
    return distinct;
}

static int greedy_fill(const int *items, int n, int target) {
    int filled = 0;
    for (int i = 0; i < n; i++)
        if (filled + items[i] <= target)
            filled += items[i];
    return filled;
}

int main(int argc, char **argv) {
    int n = argc == 4 ? atoi(argv[1]) : 0;
    if (n < 2 || n > 30 || atoi(argv[2]) < 1) {
        fputs("usage: split_subset_sum ITEMS LARGEST TARGET_PERCENT\n", stderr);
        return 2;
    }
    int items[30];
    int total = 0;
    unsigned largest = (unsigned)atoi(argv[2]);
    unsigned seed = largest;
    for (int i = 0; i < n; i++) {
        seed = seed * 1812433253u + i;
        items[i] = 1 + (seed >> 9) % largest;
        total += items[i];
    }
    int target = (int)((long)total * atoi(argv[3]) / 100);
    long ways = count_subsets(items, n, target);
    long complements = count_subsets(items, n, total - target);
    printf("%ld subsets sum to %d, %ld to its complement\n", ways, target, complements);
    int gap = 0;
    int distinct = distinct_sums(items, n / 2, &gap);
    printf("first half has %d distinct sums, at most %d apart\n", distinct, gap);
    printf("first fit reaches %d\n", greedy_fill(items, n, target));
    return ways != complements;
}
