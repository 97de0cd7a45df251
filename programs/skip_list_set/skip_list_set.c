/* Toggles keys in a skip list and checks its contents against a plain membership table. */
#include <stdio.h>
#include <stdlib.h>

#define LEVELS 6
struct tower {
    int key, height;
    struct tower *next[];
};

static unsigned random_below(unsigned bound) {
    static unsigned long state = 88172645463325252UL;
    state = state * 3935559000370003845UL + 1;
    return (state >> 40) % bound;
}

static struct tower *new_tower(int key, int height) {
    struct tower *tower = calloc(1, sizeof *tower + height * sizeof tower->next[0]);
    if (!tower)
        exit(1);
    tower->key = key;
    tower->height = height;
    return tower;
}

/* Removes the key if present, else inserts it; returns whether it was present. */
static int toggle(struct tower *at, int key, int odds, long *hops) {
    struct tower *before[LEVELS];
    for (int level = LEVELS - 1; level >= 0; level--) {
        for (; at->next[level] && at->next[level]->key < key; ++*hops)
            at = at->next[level];
        before[level] = at;
    }
    at = at->next[0];
    if (at && at->key == key) {
        for (int level = 0; level < at->height; level++)
            before[level]->next[level] = at->next[level];
        free(at);
        return 1;
    }
    int height = 1;
    while (height < LEVELS && random_below(odds) == 0)
        height++;
    at = new_tower(key, height);
    for (int level = 0; level < height; level++) {
        at->next[level] = before[level]->next[level];
        before[level]->next[level] = at;
    }
    return 0;
}

int main(int argc, char **argv) {
    char member[256] = {0};
    int range = argc == 4 ? atoi(argv[2]) : 0, odds = argc == 4 ? atoi(argv[3]) : 0, size = 0;
    if (range < 1 || range > 256 || odds < 2) {
        fputs("usage: skip_list_set OPERATIONS KEY_RANGE PROMOTION_ODDS\n", stderr);
        return 2;
    }
    struct tower *head = new_tower(-1, LEVELS);
    long hops = 0;
    for (int left = atoi(argv[1]); left > 0; left--) {
        int key = random_below(range);
        if (toggle(head, key, odds, &hops) != member[key])
            return 1;
        member[key] ^= 1;
    }
    while (head->next[0])
        size += toggle(head, head->next[0]->key, odds, &hops);
    free(head);
    printf("%d keys remained after %ld hops\n", size, hops);
    return 0;
}
