/* Reverses ranges of a sequence held in an implicit treap and compares it with a plain array. */
#include <stdio.h>
#include <stdlib.h>

static struct {
    unsigned char kid[2], size, flipped;
    unsigned priority;
} node[256];

static void push_down(int t) {
    if (!node[t].flipped)
        return;
    int left = node[t].kid[0], right = node[t].kid[1];
    node[t].kid[0] = right;
    node[t].kid[1] = left;
    node[left].flipped ^= 1;
    node[right].flipped ^= 1;
    node[t].flipped = 0;
}

static int attach(int t, int side, int kid) {
    node[t].kid[side] = kid;
    node[t].size = 1 + node[node[t].kid[0]].size + node[node[t].kid[1]].size;
    return t;
}

static int join(int a, int b) {
    if (!a || !b)
        return a + b;
    push_down(a);
    push_down(b);
    if (node[a].priority > node[b].priority)
        return attach(a, 1, join(node[a].kid[1], b));
    return attach(b, 0, join(a, node[b].kid[0]));
}

/* Returns the tree of the first count items and leaves the others in *rest. */
static int split(int t, int count, int *rest) {
    if (!t)
        return *rest = 0;
    push_down(t);
    int skipped = node[node[t].kid[0]].size + 1;
    if (count >= skipped)
        return attach(t, 1, split(node[t].kid[1], count - skipped, rest));
    int front = split(node[t].kid[0], count, rest);
    *rest = attach(t, 0, *rest);
    return front;
}

int main(int argc, char **argv) {
    int count = argc == 4 ? atoi(argv[1]) : 0, longest = argc == 4 ? atoi(argv[3]) : 0;
    if (longest < 1 || longest > count || count > 255) {
        fputs("usage: implicit_treap LENGTH REVERSALS LONGEST\n", stderr);
        return 2;
    }
    unsigned char plain[255];
    int root = 0, rest;
    for (unsigned i = 1, noise = 19; i <= (unsigned)count; i++) {
        node[i].priority = noise = noise * 741103597u + 3;
        plain[i - 1] = i;
        root = join(root, attach(i, 0, 0));
    }
    for (int turn = atoi(argv[2]); turn > 0; turn--) {
        int length = 1 + turn * 53 % longest, start = turn * 131 % (count - length + 1);
        int front = split(root, start, &rest);
        int middle = split(rest, length, &rest);
        node[middle].flipped ^= 1;
        root = join(join(front, middle), rest);
        for (int a = start, b = start + length - 1; a < b; a++, b--) {
            unsigned char held = plain[a];
            plain[a] = plain[b];
            plain[b] = held;
        }
    }
    long weighted = 0;
    for (int i = 0; i < count; i++) {
        if (split(root, 1, &root) != plain[i])
            return 1;
        weighted += i * plain[i];
    }
    printf("sequences agree, weighted sum %ld\n", weighted);
    return 0;
}
