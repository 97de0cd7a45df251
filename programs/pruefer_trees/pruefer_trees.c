/* Decodes Pruefer sequences into labelled trees, encodes them again and tallies the trees by
 * their leaves. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX = 12 };

static int next_leaf(const char *degree, int vertex) {
    while (degree[vertex] != 1)
        vertex++;
    return vertex;
}

/* The tree is rooted at its last vertex. Returns the number of leaves. */
static int decode(const char *code, int n, char *parent) {
    char degree[MAX];
    int leaves = n;
    memset(degree, 1, sizeof degree);
    for (int i = 0; i < n - 2; i++)
        leaves -= degree[(int)code[i]]++ == 1;
    int scan = next_leaf(degree, 0), leaf = scan;
    for (int i = 0; i < n - 2; i++) {
        int above = parent[leaf] = code[i];
        if (--degree[above] == 1 && above < scan)
            leaf = above;
        else
            leaf = scan = next_leaf(degree, scan + 1);
    }
    parent[leaf] = n - 1;
    return leaves;
}

static void encode(const char *parent, int n, char *code) {
    char degree[MAX] = {0};
    for (int v = 0; v < n - 1; v++) {
        degree[v]++;
        degree[(int)parent[v]]++;
    }
    for (int i = 0; i < n - 2; i++) {
        int leaf = next_leaf(degree, 0);
        code[i] = parent[leaf];
        degree[leaf] = 0;
        degree[(int)code[i]]--;
    }
}

static int advance(char *code, int n, int carry) {
    for (int i = 0; i < n - 2 && carry; i++) {
        carry += code[i];
        code[i] = carry % n;
        carry /= n;
    }
    return carry == 0;
}

int main(int argc, char **argv) {
    int n = argc == 3 ? atoi(argv[1]) : 0, stride = argc == 3 ? atoi(argv[2]) : 0;
    if (n < 3 || n > MAX || stride < 1) {
        fputs("usage: pruefer_trees VERTICES STRIDE\n", stderr);
        return 2;
    }
    char code[MAX] = {0}, parent[MAX], again[MAX];
    long by_leaves[MAX] = {0};
    do {
        by_leaves[decode(code, n, parent)]++;
        encode(parent, n, again);
        if (memcmp(code, again, n - 2))
            return 1;
    } while (advance(code, n, stride));
    printf("trees with 2 to %d leaves:", n - 1);
    for (int leaves = 2; leaves < n; leaves++)
        printf(" %ld", by_leaves[leaves]);
    printf("\n");
    return 0;
}
