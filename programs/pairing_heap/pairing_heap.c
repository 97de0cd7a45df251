/* Fills a pairing heap, lowers some keys and drains it in order, over several rounds. */
#include <stdio.h>
#include <stdlib.h>

typedef struct Node {
    int key;
    struct Node *child, *sibling, **incoming;
} Node;

static long links;

static Node *meld(Node *a, Node *b) {
    if (!a || !b)
        return a ? a : b;
    Node *winner = b->key < a->key ? b : a, *loser = winner == a ? b : a;
    loser->sibling = winner->child;
    if (loser->sibling)
        loser->sibling->incoming = &loser->sibling;
    winner->child = loser;
    loser->incoming = &winner->child;
    links++;
    return winner;
}

static Node *meld_pairs(Node *first) {
    if (!first || !first->sibling)
        return first;
    Node *second = first->sibling, *rest = second->sibling;
    first->sibling = second->sibling = NULL;
    Node *pair = meld(first, second);
    return meld(pair, meld_pairs(rest));
}

static Node *lower_key(Node *root, Node *node, int amount) {
    node->key -= amount;
    if (node == root)
        return root;
    *node->incoming = node->sibling;
    if (node->sibling)
        node->sibling->incoming = node->incoming;
    node->sibling = NULL;
    return meld(root, node);
}

int main(int argc, char **argv) {
    Node pool[128];
    int count = argc == 4 ? atoi(argv[1]) : 0, drained = 0;
    if (count < 1 || count > 128) {
        fputs("usage: pairing_heap NODES ROUNDS DECREASES\n", stderr);
        return 2;
    }
    unsigned noise = 1;
    for (int round = atoi(argv[2]); round > 0; round--) {
        Node *root = NULL;
        for (int i = 0; i < count; i++) {
            noise = noise * 170 % 30323;
            pool[i] = (Node){.key = noise};
            root = meld(root, &pool[i]);
        }
        for (int i = atoi(argv[3]); i > 0; i--)
            root = lower_key(root, &pool[i * 37 % count], i * 911 % 5000);
        for (int last = root->key; root; root = meld_pairs(root->child), drained++) {
            if (root->key < last)
                return 1;
            last = root->key;
        }
    }
    printf("%d keys drained in order with %ld links\n", drained, links);
    return 0;
}
