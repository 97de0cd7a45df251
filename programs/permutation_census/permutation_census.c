/* Visits every permutation in lexicographic order, checks its Lehmer rank and tallies one
 * statistic. */
#include <stdio.h>
#include <stdlib.h>

static void swap(char *a, char *b) {
    char held = *a;
    *a = *b;
    *b = held;
}

static int next_permutation(char *p, int n) {
    int pivot = n - 2, larger = n - 1;
    while (pivot >= 0 && p[pivot] > p[pivot + 1])
        pivot--;
    if (pivot < 0)
        return 0;
    while (p[larger] < p[pivot])
        larger--;
    swap(p + pivot, p + larger);
    for (int a = pivot + 1, b = n - 1; a < b; a++, b--)
        swap(p + a, p + b);
    return 1;
}

static int lehmer_rank(const char *p, int n, int *inversions) {
    int rank = 0;
    for (int i = 0; i < n; i++) {
        int smaller = 0;
        for (int j = i + 1; j < n; j++)
            smaller += p[j] < p[i];
        rank = rank * (n - i) + smaller;
        *inversions += smaller;
    }
    return rank;
}

static int cycles(const char *p, int n) {
    int count = 0, seen = 0;
    for (int start = 0; start < n; start++) {
        count += !(seen >> start & 1);
        for (int i = start; !(seen >> i & 1); i = p[i])
            seen |= 1 << i;
    }
    return count;
}

static int descents(const char *p, int n) {
    return n < 2 ? 0 : (p[0] > p[1]) + descents(p + 1, n - 1);
}

int main(int argc, char **argv) {
    int n = argc == 3 ? atoi(argv[1]) : 0, tally[46] = {0}, visited = 0;
    if (n < 1 || n > 10) {
        fputs("usage: permutation_census N cycles|descents|inversions\n", stderr);
        return 2;
    }
    char p[10] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, statistic = argv[2][0];
    do {
        int inversions = 0;
        if (lehmer_rank(p, n, &inversions) != visited++)
            return 1;
        tally[statistic == 'c' ? cycles(p, n) : statistic == 'd' ? descents(p, n) : inversions]++;
    } while (next_permutation(p, n));
    printf("%d permutations by %s:", visited, argv[2]);
    for (int i = 0; i < 46; i++)
        if (tally[i])
            printf(" %d", tally[i]);
    puts("");
    return 0;
}
