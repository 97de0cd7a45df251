/* Finds all shortest distances in a random directed graph by Floyd-Warshall on a global array. */
#include <stdio.h>
#include <stdlib.h>

#define MAX_NODES 32
#define FAR 1000000

static int dist[MAX_NODES][MAX_NODES];

static void make_graph(int n, unsigned percent, unsigned seed) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            seed = seed * 1664525u + 1013904223u;
            dist[i][j] = (seed >> 20) % 100 < percent ? 1 + (int)(seed >> 8 & 63) : FAR;
        }
        dist[i][i] = 0;
    }
}

static void close_paths(int n) {
    for (int k = 0; k < n; k++)
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
                if (dist[i][k] + dist[k][j] < dist[i][j])
                    dist[i][j] = dist[i][k] + dist[k][j];
}

int main(int argc, char **argv) {
    int n = argc == 4 ? atoi(argv[1]) : 0;
    if (n < 1 || n > MAX_NODES) {
        fputs("usage: floyd_warshall NODES EDGE_PERCENT SEED\n", stderr);
        return 2;
    }
    make_graph(n, (unsigned)atoi(argv[2]), (unsigned)atoi(argv[3]));
    close_paths(n);
    int pairs = 0;
    long total = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            if (i != j && dist[i][j] < FAR) {
                pairs++;
                total += dist[i][j];
            }
        }
    }
    printf("%d connected pairs, total distance %ld\n", pairs, total);
    return 0;
}
