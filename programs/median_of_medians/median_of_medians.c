/* Selects the key of a given rank in worst-case linear time and checks its rank by counting. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static void swap(uint16_t *a, uint16_t *b) {
    uint16_t held = *a;
    *a = *b;
    *b = held;
}

static void sort_group(uint16_t *group, int size) {
    for (int i = 0; i < size; i++)
        for (int j = i + 1; j < size; j++)
            if (group[j] < group[i])
                swap(group + i, group + j);
}

static uint16_t select_rank(uint16_t *keys, int count, int rank) {
    while (count > 5) {
        int groups = count / 5;
        for (int g = 0; g < groups; g++) {
            sort_group(keys + 5 * g, 5);
            swap(keys + g, keys + 5 * g + 2);
        }
        uint16_t pivot = select_rank(keys, groups, groups / 2);
        int below = 0, above = count;
        for (int i = 0; i < above;) {
            if (keys[i] < pivot)
                swap(&keys[i++], &keys[below++]);
            else if (keys[i] > pivot)
                swap(&keys[i], &keys[--above]);
            else
                i++;
        }
        if (rank < below) {
            count = below;
        } else if (rank >= above) {
            keys += above;
            count -= above;
            rank -= above;
        } else {
            return pivot;
        }
    }
    sort_group(keys, count);
    return keys[rank];
}

int main(int argc, char **argv) {
    int count = argc == 4 ? atoi(argv[1]) : 0, rank = argc == 4 ? atoi(argv[2]) : 0;
    if (rank < 0 || rank >= count || count > 4096) {
        fputs("usage: median_of_medians COUNT RANK SEED\n", stderr);
        return 2;
    }
    uint16_t keys[count];
    uint32_t state = atoi(argv[3]);
    for (int i = 0; i < count; i++) {
        state = state * 22695477 + 1;
        keys[i] = state >> 16;
    }
    int found = select_rank(keys, count, rank), smaller = 0, equal = 0;
    for (int i = 0; i < count; i++) {
        smaller += keys[i] < found;
        equal += keys[i] == found;
    }
    printf("rank %d is %d, with %d smaller keys\n", rank, found, smaller);
    return !(smaller <= rank && rank < smaller + equal);
}
