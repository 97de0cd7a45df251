/* Sorts keys by repeatedly merging the ascending runs that they already contain. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long comparisons;

static int run_end(const short *keys, int start, int count) {
    if (start == count)
        return count;
    int end = start + 1;
    while (end < count && keys[end - 1] <= keys[end])
        end++;
    comparisons += end - start;
    return end;
}

static void merge(const short *from, short *to, int low, int middle, int high) {
    int left = low, right = middle;
    while (left < middle && right < high) {
        comparisons++;
        to[low++] = from[right] < from[left] ? from[right++] : from[left++];
    }
    while (left < middle)
        to[low++] = from[left++];
    while (right < high)
        to[low++] = from[right++];
}

static int merge_pass(short *keys, short *spare, int count) {
    int runs = 0;
    for (int low = 0; low < count; runs++) {
        int middle = run_end(keys, low, count);
        int high = run_end(keys, middle, count);
        merge(keys, spare, low, middle, high);
        low = high;
    }
    memcpy(keys, spare, count * sizeof *keys);
    return runs;
}

int main(int argc, char **argv) {
    int count = argc == 3 ? atoi(argv[1]) : 0;
    if (count < 1 || count > 1000) {
        fputs("usage: natural_merge_sort COUNT random|sawtooth|reversed\n", stderr);
        return 2;
    }
    short keys[1000], spare[1000];
    unsigned state = 7;
    for (int i = 0; i < count; i++) {
        state = state * 1103515245u + 12345u;
        if (strcmp(argv[2], "random") == 0)
            keys[i] = state >> 18;
        else if (strcmp(argv[2], "sawtooth") == 0)
            keys[i] = i % 23 * 40 + i / 23;
        else
            keys[i] = count - i;
    }
    int passes = 1;
    while (merge_pass(keys, spare, count) > 1)
        passes++;
    for (int i = 1; i < count; i++)
        if (keys[i - 1] > keys[i])
            return 1;
    printf("sorted %d keys in %d passes and %ld comparisons\n", count, passes, comparisons);
    return 0;
}
