/* Finds the cheapest bracketing of a matrix product, by table or by memoised recursion, and
 * replays it. */
#include <stdio.h>
#include <stdlib.h>

static int size[41], cost[40][40];
static unsigned char split[40][40];

static void consider(int first, int middle, int last, int parts) {
    int total = parts + size[first] * size[middle + 1] * size[last + 1];
    if (cost[first][last] == 0 || total < cost[first][last]) {
        cost[first][last] = total;
        split[first][last] = middle;
    }
}

static int memoised(int first, int last) {
    if (cost[first][last] == 0)
        for (int middle = first; middle < last; middle++) {
            int left = memoised(first, middle);
            consider(first, middle, last, left + memoised(middle + 1, last));
        }
    return cost[first][last];
}

static int tabulated(int count) {
    for (int span = 1; span < count; span++)
        for (int first = 0, last = span; last < count; first++, last++)
            for (int middle = first; middle < last; middle++)
                consider(first, middle, last, cost[first][middle] + cost[middle + 1][last]);
    return cost[0][count - 1];
}

static int replay(int first, int last, char **out) {
    if (first == last) {
        *(*out)++ = 'A' + first % 26;
        return 0;
    }
    int middle = split[first][last];
    int total = size[first] * size[middle + 1] * size[last + 1];
    *(*out)++ = '(';
    total += replay(first, middle, out);
    total += replay(middle + 1, last, out);
    *(*out)++ = ')';
    return total;
}

int main(int argc, char **argv) {
    int count = argc == 3 ? atoi(argv[1]) : 0;
    if (count < 2 || count > 40) {
        fputs("usage: matrix_chain_order MATRICES table|memo\n", stderr);
        return 2;
    }
    for (int i = 0; i <= count; i++)
        size[i] = 5 + (i * i * 13 + i * count + 29) % 83;
    int best = argv[2][0] == 't' ? tabulated(count) : memoised(0, count - 1);
    char brackets[128] = "", *end = brackets;
    if (replay(0, count - 1, &end) != best)
        return 1;
    printf("%d multiplications\n%s\n", best, brackets);
    return 0;
}
