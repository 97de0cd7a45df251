/* Builds a Huffman code for skewed symbols, packs them into bits and decodes them again. */
#include <stdio.h>
#include <stdlib.h>

enum { SYMBOLS = 32, ROOT = 2 * SYMBOLS - 2, LIMIT = 2048 };
static struct {
    int weight;
    unsigned char parent, child[2];
} tree[ROOT + 1];
static unsigned char message[LIMIT], packed[LIMIT];
static int bit_count;

static int lightest_orphan(int nodes) {
    int best = -1;
    for (int i = 0; i < nodes; i++)
        if (!tree[i].parent && (best < 0 || tree[i].weight < tree[best].weight))
            best = i;
    return best;
}

static void build_tree(void) {
    for (int node = SYMBOLS; node <= ROOT; node++)
        for (int side = 0; side < 2; side++) {
            int child = lightest_orphan(node);
            tree[child].parent = node;
            tree[node].child[side] = child;
            tree[node].weight += tree[child].weight;
        }
}

static void emit_path(int node) {
    if (node == ROOT)
        return;
    int parent = tree[node].parent;
    emit_path(parent);
    packed[bit_count / 8] |= (tree[parent].child[1] == node) << bit_count % 8;
    bit_count++;
}

static int decode_symbol(int *position) {
    int node = ROOT;
    for (; node >= SYMBOLS; ++*position)
        node = tree[node].child[packed[*position / 8] >> *position % 8 & 1];
    return node;
}

int main(int argc, char **argv) {
    int length = argc == 3 ? atoi(argv[1]) : 0;
    if (length < 1 || length > LIMIT) {
        fputs("usage: huffman_codec LENGTH SKEW\n", stderr);
        return 2;
    }
    unsigned state = 3;
    for (int i = 0, skew = atoi(argv[2]); i < length; i++) {
        int symbol = SYMBOLS - 1;
        for (int k = 0; k < skew; k++) {
            state = state * 29943829 + 7;
            symbol = (state >> 16) % (symbol + 1);
        }
        message[i] = symbol;
        tree[symbol].weight++;
    }
    build_tree();
    for (int i = 0; i < length; i++)
        emit_path(message[i]);
    for (int i = 0, position = 0; i < length; i++)
        if (decode_symbol(&position) != message[i])
            return 1;
    printf("%d symbols round-trip in %d bits\n", length, bit_count);
    return 0;
}
