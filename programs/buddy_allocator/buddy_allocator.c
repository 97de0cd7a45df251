/* Serves random requests from a binary buddy allocator and checks that freeing everything
 * restores one block. */
#include <stdio.h>
#include <stdlib.h>

enum { TOP_ORDER = 8, UNITS = 1 << TOP_ORDER };
/* One more than the order of the largest free block under each tree node; 0 when there is none. */
static unsigned char largest[2 * UNITS];

static void refresh_ancestors(int node, int order) {
    while (node > 1) {
        node /= 2;
        order++;
        int left = largest[2 * node], right = largest[2 * node + 1];
        if (left == order && right == order)
            largest[node] = order + 1;
        else
            largest[node] = left > right ? left : right;
    }
}

static int allocate(int units) {
    int order = 0, node = 1;
    while (1 << order < units)
        order++;
    if (largest[1] <= order)
        return 0;
    for (int level = TOP_ORDER; level > order; level--) {
        int left = largest[2 * node], right = largest[2 * node + 1];
        node = 2 * node + (left <= order || (right > order && right < left));
    }
    largest[node] = 0;
    refresh_ancestors(node, order);
    return node;
}

static int order_of(int node) {
    int order = TOP_ORDER;
    for (; node > 1; node /= 2)
        order--;
    return order;
}

static void release(int node) {
    int order = order_of(node);
    largest[node] = order + 1;
    refresh_ancestors(node, order);
}

int main(int argc, char **argv) {
    int held[64] = {0}, refused = 0, granted = 0;
    int biggest = argc == 4 ? atoi(argv[2]) : 0, owners = argc == 4 ? atoi(argv[3]) : 0;
    if (biggest < 1 || biggest > UNITS || owners < 1 || owners > 64) {
        fputs("usage: buddy_allocator REQUESTS LARGEST OWNERS\n", stderr);
        return 2;
    }
    for (int node = 1; node < 2 * UNITS; node++)
        largest[node] = order_of(node) + 1;
    unsigned dice = 55;
    for (int left = atoi(argv[1]); left > 0; left--) {
        dice = dice * 2147001325 + 715136305;
        int *block = &held[(dice >> 24) % owners];
        if (*block)
            release(*block);
        *block = allocate(1 + (dice >> 11) % biggest);
        if (*block)
            granted += 1 << order_of(*block);
        else
            refused++;
    }
    for (int i = 0; i < owners; i++)
        if (held[i])
            release(held[i]);
    printf("%d units granted, %d requests refused\n", granted, refused);
    return largest[1] != TOP_ORDER + 1;
}
