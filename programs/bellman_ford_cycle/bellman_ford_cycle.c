/* Relaxes an edge list with negative weights by Bellman-Ford, then traces either the longest
   shortest path or a negative cycle. */
#include <stdio.h>
#include <stdlib.h>

#define MAX_NODES 256
#define UNREACHED 0x3fffffff

struct edge {
    short from, to, cost;
};

static struct edge edges[1024];
static int distance[MAX_NODES];
static const struct edge *arrival[MAX_NODES];

static int roll(int sides) {
    static unsigned long long state = 1958;
    state = state * 3935559000370003845ull + 2691343689449507681ull;
    return (int)(state >> 33) % sides;
}

/* Returns the last node improved, or -1 if there was none. */
static int relax_all(int edge_count) {
    int improved = -1;
    for (const struct edge *e = edges; e < edges + edge_count; e++) {
        if (distance[e->from] == UNREACHED || distance[e->from] + e->cost >= distance[e->to])
            continue;
        distance[e->to] = distance[e->from] + e->cost;
        arrival[e->to] = e;
        improved = e->to;
    }
    return improved;
}

static int report_cycle(int node, int nodes) {
    for (int i = 0; i < nodes; i++)
        node = arrival[node]->from;
    int cost = 0;
    int hops = 0;
    for (int at = node; hops == 0 || at != node; at = arrival[at]->from) {
        cost += arrival[at]->cost;
        hops++;
    }
    printf("negative cycle of %d edges costing %d\n", hops, cost);
    return cost >= 0;
}

static int report_paths(int nodes, int edge_count, int rounds) {
    int most_hops = 0;
    int farthest = 0;
    for (int node = 0; node < nodes; node++) {
        int cost = 0;
        int hops = 0;
        for (const struct edge *e = arrival[node]; e; e = arrival[e->from]) {
            cost += e->cost;
            hops++;
        }
        if (hops > 0 && cost != distance[node])
            return 1;
        if (hops > 0 && cost > distance[farthest])
            farthest = node;
        if (hops > most_hops)
            most_hops = hops;
    }
    int tight = 0;
    for (int i = 0; i < edge_count; i++)
        tight += distance[edges[i].from] + edges[i].cost == distance[edges[i].to];
    printf("%d edges lie on shortest paths, node %d is farthest\n", tight, farthest);
    printf("settled in %d rounds, longest path has %d edges\n", rounds, most_hops);
    return 0;
}

int main(int argc, char **argv) {
    int nodes = argc == 4 ? atoi(argv[1]) : 0;
    int edge_count = argc == 4 ? atoi(argv[2]) : 0;
    if (nodes < 2 || nodes > MAX_NODES || edge_count < 1 || edge_count > 1024) {
        fputs("usage: bellman_ford_cycle NODES EDGES DISCOUNT\n", stderr);
        return 2;
    }
    int discount = atoi(argv[3]);
    for (int i = 0; i < edge_count; i++) {
        edges[i].from = i * 7 % nodes;
        edges[i].to = (edges[i].from + 1 + roll(nodes / 8 + 1)) % nodes;
        edges[i].cost = roll(50) - discount;
    }
    for (int node = 1; node < nodes; node++)
        distance[node] = UNREACHED;
    int improved = 0;
    int rounds = 0;
    for (; improved >= 0 && rounds < nodes; rounds++)
        improved = relax_all(edge_count);
    return improved >= 0 ? report_cycle(improved, nodes) : report_paths(nodes, edge_count, rounds);
}
