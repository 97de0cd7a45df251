/* Builds an Euler circuit of a complete graph, torus or hypercube and checks that it uses every
 * edge once. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EDGES = 1300 };
/* Arcs 2k and 2k + 1 are the two directions of edge k; arc 0 ends a list. */
static short first[EDGES], next_arc[2 * EDGES + 2], target[2 * EDGES + 2];
static char used[EDGES + 1];
static int arcs = 2;

static void connect(int a, int b) {
    if (arcs > 2 * EDGES || a >= EDGES || b >= EDGES)
        exit(2);
    for (int side = 0; side < 2; side++) {
        int from = side ? b : a;
        target[arcs] = side ? a : b;
        next_arc[arcs] = first[from];
        first[from] = arcs++;
    }
}

static void build(const char *shape, int n) {
    if (!strcmp(shape, "complete")) {
        for (int a = 0; a < n; a++)
            for (int b = 0; b < a; b++)
                connect(a, b);
    } else if (!strcmp(shape, "torus")) {
        for (int v = 0; v < n * n; v++) {
            connect(v, v / n * n + (v + 1) % n);
            connect(v, (v + n) % (n * n));
        }
    } else {
        for (int v = 0; n < 10 && v < 1 << n; v++)
            for (int bit = 0; bit < n; bit++)
                if (v >> bit & 1)
                    connect(v, v ^ 1 << bit);
    }
}

static int find_circuit(short *circuit) {
    short trail[EDGES];
    int depth = 0, length = 0, at = 0;
    while (depth > 0 || first[at]) {
        int arc = first[at];
        if (!arc) {
            circuit[length++] = trail[--depth];
            at = target[trail[depth] ^ 1];
            continue;
        }
        first[at] = next_arc[arc];
        if (!used[arc / 2]) {
            used[arc / 2] = 1;
            trail[depth++] = arc;
            at = target[arc];
        }
    }
    return length;
}

int main(int argc, char **argv) {
    if (argc != 3 || atoi(argv[2]) < 2 || atoi(argv[2]) > 50) {
        fputs("usage: hierholzer_tour complete|torus|cube SIZE\n", stderr);
        return 2;
    }
    build(argv[1], atoi(argv[2]));
    short circuit[EDGES];
    int length = find_circuit(circuit);
    unsigned signature = 0;
    for (int i = 0; i < length; i++) {
        if (target[circuit[(i + 1) % length]] != target[circuit[i] ^ 1] || used[circuit[i] / 2]-- != 1)
            return 1;
        signature = (signature * 31 + target[circuit[i]]) % 99991;
    }
    printf("circuit covers %d of %d edges, signature %u\n", length, arcs / 2 - 1, signature);
    return length != arcs / 2 - 1;
}
