/* Looks up keys in a top-down splay tree under different access patterns and counts the
 * rotations. */
#include <stdio.h>
#include <stdlib.h>

/* A node's index is its key. Node 0 means no node, and serves as the header while splaying. */
static short child[512][2];
static long rotations;

static int splay(int root, int key) {
    int edge[2] = {0, 0};
    child[0][0] = child[0][1] = 0;
    while (root != key) {
        int side = key > root, next = child[root][side];
        if (next != key && (key > next) == side) {
            child[root][side] = child[next][!side];
            child[next][!side] = root;
            root = next;
            rotations++;
        }
        child[edge[side]][side] = root;
        edge[side] = root;
        root = child[root][side];
    }
    for (int side = 0; side < 2; side++) {
        child[edge[side]][side] = child[root][!side];
        child[root][!side] = child[0][side];
    }
    return root;
}

static int check_order(int node, int *expected) {
    if (!node)
        return 0;
    int left = check_order(child[node][0], expected);
    if (node != ++*expected)
        exit(1);
    int right = check_order(child[node][1], expected);
    return 1 + (left > right ? left : right);
}

static int next_key(char pattern, int time, int count) {
    static unsigned state = 6;
    state = state * 32310901 + 1013;
    if (pattern == 's')
        return 1 + time % count;
    if (pattern == 'h' && state >> 29)
        return 1 + (state >> 12) % 6 * count / 6;
    return 1 + (state >> 10) % count;
}

int main(int argc, char **argv) {
    int count = argc == 4 ? atoi(argv[1]) : 0;
    if (count < 1 || count > 511) {
        fputs("usage: splay_access KEYS LOOKUPS sequential|uniform|hot\n", stderr);
        return 2;
    }
    for (int key = 1; key <= count; key++)
        child[key][0] = key - 1;
    int root = count, seen = 0;
    for (int time = 0, lookups = atoi(argv[2]); time < lookups; time++)
        root = splay(root, next_key(argv[3][0], time, count));
    int height = check_order(root, &seen);
    printf("%d keys in order, height %d, %ld rotations\n", seen, height, rotations);
    return seen != count;
}
