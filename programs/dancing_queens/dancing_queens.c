/* Counts the solutions of the n-queens puzzle as an exact-cover problem with dancing links. */
#include <stdio.h>
#include <stdlib.h>

/* Items are ranks, files and both sets of diagonals. Each square is four consecutive nodes. */
enum { HEADERS = 64, NODES = HEADERS + 4 * 100 };
static short up[NODES], down[NODES], item_of[NODES];
static short left[HEADERS], right[HEADERS], size[HEADERS];
static int nodes = HEADERS, use_fewest;

static int neighbour(int node, int offset) {
    return (node & ~3) | ((node + offset) & 3);
}

static void append(int item) {
    item_of[nodes] = item;
    up[nodes] = up[item];
    down[nodes] = item;
    down[up[item]] = nodes;
    up[item] = nodes++;
    size[item]++;
}

static void cover(int item) {
    right[left[item]] = right[item];
    left[right[item]] = left[item];
    for (int row = down[item]; row != item; row = down[row])
        for (int node = neighbour(row, 1); node != row; node = neighbour(node, 1)) {
            down[up[node]] = down[node];
            up[down[node]] = up[node];
            size[item_of[node]]--;
        }
}

static void uncover(int item) {
    for (int row = up[item]; row != item; row = up[row])
        for (int node = neighbour(row, 3); node != row; node = neighbour(node, 3)) {
            down[up[node]] = up[down[node]] = node;
            size[item_of[node]]++;
        }
    right[left[item]] = left[right[item]] = item;
}

static int search(void) {
    int item = right[0], solutions = 0;
    if (item == 0)
        return 1;
    for (int other = item; use_fewest && other; other = right[other])
        if (size[other] < size[item])
            item = other;
    cover(item);
    for (int row = down[item]; row != item; row = down[row]) {
        for (int k = 1; k <= 3; k++)
            cover(item_of[neighbour(row, k)]);
        solutions += search();
        for (int k = 3; k >= 1; k--)
            uncover(item_of[neighbour(row, k)]);
    }
    uncover(item);
    return solutions;
}

int main(int argc, char **argv) {
    int n = argc == 3 ? atoi(argv[1]) : 0, ring = 2 * n + 1;
    if (n < 1 || n > 10) {
        fputs("usage: dancing_queens N first|fewest\n", stderr);
        return 2;
    }
    use_fewest = argv[2][0] && argv[2][1] == 'e';
    for (int i = 0; i < HEADERS; i++) {
        up[i] = down[i] = i;
        left[i] = i < ring ? (i + ring - 1) % ring : i;
        right[i] = i < ring ? (i + 1) % ring : i;
    }
    for (int square = 0; square < n * n; square++) {
        int rank = square / n, file = square % n;
        append(1 + rank);
        append(1 + n + file);
        append(ring + rank + file);
        append(5 * n + rank - file);
    }
    printf("%d queens, %s item chosen: %d solutions\n", n, use_fewest ? "tightest" : "first", search());
    return 0;
}
