/* Builds a minimum spanning tree with Boruvka's algorithm and compares its weight with Prim's. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#define SITES 100
static int x[SITES], y[SITES], parent[SITES];
static char metric;

static int weight(int a, int b) {
    int dx = abs(x[a] - x[b]), dy = abs(y[a] - y[b]);
    return metric == 'm' ? dx + dy : metric == 's' ? dx * dx + dy * dy : x[a] ^ x[b];
}

static int find(int v) {
    while (parent[v] != v) {
        parent[v] = parent[parent[v]];
        v = parent[v];
    }
    return v;
}

static int boruvka_round(int count, int *trees) {
    int cheapest[SITES], partner[SITES] = {0}, added = 0;
    for (int v = 0; v < count; v++)
        cheapest[v] = INT_MAX;
    for (int a = 0; a < count; a++)
        for (int b = 0, root = find(a); b < count; b++)
            if (find(b) != root && weight(a, b) < cheapest[root]) {
                cheapest[root] = weight(a, b);
                partner[root] = b;
            }
    for (int v = 0; v < count; v++)
        if (cheapest[v] != INT_MAX && find(v) != find(partner[v])) {
            int root = find(v);
            parent[root] = find(partner[v]);
            added += cheapest[v];
            --*trees;
        }
    return added;
}

static int prim(int count) {
    int reach[SITES], total = 0;
    for (int v = 0; v < count; v++)
        reach[v] = INT_MAX;
    for (int joined = 0, left = count - 1; left > 0; left--) {
        int next = -1;
        reach[joined] = -1;
        for (int v = 0; v < count; v++) {
            if (weight(joined, v) < reach[v])
                reach[v] = weight(joined, v);
            if (reach[v] >= 0 && (next < 0 || reach[v] < reach[next]))
                next = v;
        }
        total += reach[next];
        joined = next;
    }
    return total;
}

int main(int argc, char **argv) {
    int count = argc == 3 ? atoi(argv[1]) : 0, total = 0;
    if (count < 2 || count > SITES) {
        fputs("usage: boruvka_spanning_tree SITES manhattan|squared|xor\n", stderr);
        return 2;
    }
    metric = argv[2][0];
    for (int v = 0; v < count; v++) {
        x[v] = (v * v * v + 17 * v) % 503;
        y[v] = (v * v * 41 + 5) % 389;
        parent[v] = v;
    }
    for (int trees = count; trees > 1;)
        total += boruvka_round(count, &trees);
    int expected = prim(count);
    printf("Boruvka %d, Prim %d\n", total, expected);
    return total != expected;
}
