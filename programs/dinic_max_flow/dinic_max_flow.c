/* Computes a maximum flow with Dinic's algorithm and checks it against the capacity of the
 * minimum cut. */
#include <stdio.h>
#include <stdlib.h>

enum { MAX = 48 };
static short residual[MAX][MAX];
static int level[MAX], cursor[MAX], nodes, density;

static int capacity(unsigned from, unsigned to) {
    unsigned h = (from * 61 + to + 1) * 2654435761u;
    h = (h ^ h >> 15) * 40503u;
    return from != to && (int)(h >> 8) % 100 < density ? 1 + h % 29 : 0;
}

static int assign_levels(void) {
    int queue[MAX] = {0}, tail = 1;
    for (int v = 0; v < nodes; v++) {
        level[v] = v == 0;
        cursor[v] = 0;
    }
    for (int head = 0; head < tail; head++)
        for (int v = 0; v < nodes; v++)
            if (!level[v] && residual[queue[head]][v] > 0) {
                level[v] = level[queue[head]] + 1;
                queue[tail++] = v;
            }
    return level[nodes - 1];
}

static int augment(int u, int limit) {
    if (u == nodes - 1)
        return limit;
    for (; cursor[u] < nodes; cursor[u]++) {
        int v = cursor[u];
        if (level[v] != level[u] + 1 || residual[u][v] == 0)
            continue;
        int sent = augment(v, limit < residual[u][v] ? limit : residual[u][v]);
        if (sent) {
            residual[u][v] -= sent;
            residual[v][u] += sent;
            return sent;
        }
    }
    return 0;
}

int main(int argc, char **argv) {
    if (argc != 3 || (nodes = atoi(argv[1])) < 2 || nodes > MAX) {
        fputs("usage: dinic_max_flow NODES EDGE_PERCENT\n", stderr);
        return 2;
    }
    density = atoi(argv[2]);
    for (int u = 0; u < nodes; u++)
        for (int v = 0; v < nodes; v++)
            residual[u][v] = capacity(u, v);
    int flow = 0, phases = 0, cut = 0;
    for (; assign_levels(); phases++)
        for (int sent; (sent = augment(0, 1000)) > 0;)
            flow += sent;
    for (int u = 0; u < nodes; u++)
        for (int v = 0; v < nodes; v++)
            if (level[u] && !level[v])
                cut += capacity(u, v);
    printf("flow %d, cut %d, %d phases\n", flow, cut, phases);
    return flow != cut;
}
