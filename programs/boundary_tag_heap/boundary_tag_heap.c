/* Runs a boundary-tag heap with coalescing under a first-, best- or worst-fit policy and checks
 * the payloads. */
#include <stdio.h>
#include <stdlib.h>

enum { WORDS = 1000, HANDLES = 36 };
/* Both ends of a block hold its size, negated while it is in use. The outer words are guards. */
static short arena[WORDS + 2];

static void tag(int at, int size) {
    arena[at] = arena[at + abs(size) - 1] = size;
}

static int find_block(int need, char policy) {
    int chosen = 0;
    for (int at = 1; at <= WORDS; at += abs(arena[at])) {
        if (arena[at] < need)
            continue;
        if (policy == 'f')
            return at;
        if (!chosen || (policy == 'b' ? arena[at] < arena[chosen] : arena[at] > arena[chosen]))
            chosen = at;
    }
    return chosen;
}

static int take(int payload, char policy, int fill) {
    int need = payload + 2, at = find_block(need, policy);
    if (!at)
        return 0;
    if (arena[at] - need < 3)
        need = arena[at];
    else
        tag(at + need, arena[at] - need);
    tag(at, -need);
    for (int i = 1; i < need - 1; i++)
        arena[at + i] = fill + i;
    return at;
}

static int give_back(int at, int fill) {
    int size = -arena[at], merges = 0;
    for (int i = 1; i < size - 1; i++)
        if (arena[at + i] != fill + i)
            exit(1);
    if (arena[at + size] > 0) {
        size += arena[at + size];
        merges++;
    }
    if (arena[at - 1] > 0) {
        size += arena[at - 1];
        at -= arena[at - 1];
        merges++;
    }
    tag(at, size);
    return merges;
}

int main(int argc, char **argv) {
    if (argc != 4 || atoi(argv[3]) < 1) {
        fputs("usage: boundary_tag_heap first|best|worst REQUESTS LARGEST\n", stderr);
        return 2;
    }
    int handle[HANDLES] = {0}, merges = 0, failures = 0, largest = atoi(argv[3]);
    tag(1, WORDS);
    for (long left = atol(argv[2]), x = 1; left > 0; left--) {
        x = x * 40692 % 2147483399;
        int h = x % HANDLES;
        if (handle[h])
            merges += give_back(handle[h], 100 * h);
        handle[h] = take(1 + x / HANDLES % largest, argv[1][0], 100 * h);
        failures += !handle[h];
    }
    for (int h = 0; h < HANDLES; h++)
        if (handle[h])
            merges += give_back(handle[h], 100 * h);
    printf("%d merges, %d failures, %d words free at the end\n", merges, failures, arena[1]);
    return arena[1] != WORDS;
}
