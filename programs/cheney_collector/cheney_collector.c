/* Updates a persistent search tree in a semispace heap that a copying garbage collector
 * reclaims. */
#include <stdio.h>
#include <stdlib.h>

enum { FORWARDED = -1 };
typedef struct {
    short key, visits, link[2];
} Cell;

static Cell *space, *reserve;
static int top = 1, copied;

static int evacuate(int index) {
    Cell *old = &reserve[index];
    if (index == 0)
        return 0;
    if (old->key != FORWARDED) {
        space[top] = *old;
        old->key = FORWARDED;
        old->link[0] = top++;
        copied++;
    }
    return old->link[0];
}

static int collect(int root) {
    Cell *emptied = space;
    space = reserve;
    reserve = emptied;
    top = 1;
    root = evacuate(root);
    for (int scan = 1; scan < top; scan++)
        for (int side = 0; side < 2; side++)
            space[scan].link[side] = evacuate(space[scan].link[side]);
    return root;
}

/* Copies the path to the key, which turns the old path into garbage. */
static int visit(int tree, int key) {
    int fresh = top++;
    Cell *cell = &space[fresh];
    *cell = tree ? space[tree] : (Cell){.key = key};
    if (cell->key == key)
        cell->visits++;
    else
        cell->link[key > cell->key] = visit(cell->link[key > cell->key], key);
    return fresh;
}

static int total_visits(int tree) {
    return tree ? space[tree].visits + total_visits(space[tree].link[0]) + total_visits(space[tree].link[1]) : 0;
}

int main(int argc, char **argv) {
    int cells = argc == 4 ? atoi(argv[1]) : 0, keys = argc == 4 ? atoi(argv[2]) : 0;
    if (keys < 1 || cells <= 2 * keys + 1 || cells > 30000) {
        fputs("usage: cheney_collector CELLS KEYS UPDATES (CELLS above twice KEYS)\n", stderr);
        return 2;
    }
    Cell *memory = calloc(2 * cells, sizeof *memory);
    if (!memory)
        return 1;
    space = memory;
    reserve = memory + cells;
    int root = 0, collections = 0, updates = atoi(argv[3]);
    for (int i = 0, noise = 1234; i < updates; i++) {
        if (top + keys >= cells) {
            root = collect(root);
            collections++;
        }
        noise = (noise * 1366 + 150889) % 714025;
        root = visit(root, noise / 64 % keys);
    }
    int kept = total_visits(root);
    printf("%d updates kept through %d collections, %d cells copied\n", kept, collections, copied);
    free(memory);
    return kept != updates;
}
