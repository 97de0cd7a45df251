/* Measures the union of rectangles with a sweep line and segment tree, and again by painting a
 * bitmap. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 64, MOST = 200 };
struct edge {
    signed char x, low, high, change;
};
static short layers[2 * SIDE], covered[2 * SIDE];

static void update(int node, int low, int high, const struct edge *edge) {
    if (edge->high <= low || high <= edge->low)
        return;
    if (edge->low <= low && high <= edge->high) {
        layers[node] += edge->change;
    } else {
        update(2 * node, low, (low + high) / 2, edge);
        update(2 * node + 1, (low + high) / 2, high, edge);
    }
    if (layers[node])
        covered[node] = high - low;
    else
        covered[node] = node >= SIDE ? 0 : covered[2 * node] + covered[2 * node + 1];
}

static int by_x(const void *a, const void *b) {
    return ((const struct edge *)a)->x - ((const struct edge *)b)->x;
}

static int sweep(struct edge *edges, int count) {
    qsort(edges, count, sizeof *edges, by_x);
    int area = 0;
    for (int i = 0; i + 1 < count; i++) {
        update(1, 0, SIDE, &edges[i]);
        area += covered[1] * (edges[i + 1].x - edges[i].x);
    }
    return area;
}

int main(int argc, char **argv) {
    int count = argc == 3 ? atoi(argv[1]) : 0, largest = argc == 3 ? atoi(argv[2]) : 0;
    if (count < 1 || count > MOST || largest < 1 || largest >= SIDE) {
        fputs("usage: rectangle_union_sweep RECTANGLES LARGEST_SIDE\n", stderr);
        return 2;
    }
    struct edge edges[2 * MOST];
    uint64_t bitmap[SIDE] = {0}, r = 1;
    for (int i = 0; i < count; i++) {
        r = r * 0xd1342543de82ef95 + 1;
        int width = 1 + (r >> 56) % largest, height = 1 + (r >> 48) % largest;
        int x = (r >> 36) % (SIDE - width), y = (r >> 24) % (SIDE - height);
        edges[2 * i] = (struct edge){x, y, y + height, 1};
        edges[2 * i + 1] = (struct edge){x + width, y, y + height, -1};
        while (width-- > 0)
            bitmap[x++] |= ((UINT64_C(1) << height) - 1) << y;
    }
    int swept = sweep(edges, 2 * count), painted = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        painted += bitmap[i / SIDE] >> i % SIDE & 1;
    printf("swept area %d, painted area %d\n", swept, painted);
    return swept != painted;
}
