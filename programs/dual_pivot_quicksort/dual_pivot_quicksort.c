/* Sorts random keys with dual-pivot quicksort, finishing short ranges by insertion. */
#include <stdio.h>
#include <stdlib.h>

static int keys[1024];
static int swaps;

static void exchange(int a, int b) {
    int held = keys[a];
    keys[a] = keys[b];
    keys[b] = held;
    swaps++;
}

static void insertion_sort(int low, int high) {
    for (int i = low + 1; i <= high; i++)
        for (int j = i; j > low && keys[j] < keys[j - 1]; j--)
            exchange(j, j - 1);
}

static void quicksort(int low, int high) {
    if (high - low < 8) {
        insertion_sort(low, high);
        return;
    }
    int third = (high - low) / 3;
    exchange(low, low + third);
    exchange(high, high - third);
    if (keys[low] > keys[high])
        exchange(low, high);
    int less = low + 1, greater = high - 1;
    for (int i = less; i <= greater;) {
        if (keys[i] < keys[low])
            exchange(i++, less++);
        else if (keys[i] > keys[high])
            exchange(i, greater--);
        else
            i++;
    }
    exchange(low, --less);
    exchange(high, ++greater);
    quicksort(low, less - 1);
    if (keys[less] != keys[greater])
        quicksort(less + 1, greater - 1);
    quicksort(greater + 1, high);
}

int main(int argc, char **argv) {
    int count, range;
    if (argc != 3 || (count = atoi(argv[1])) < 1 || count > 1024 || (range = atoi(argv[2])) < 1) {
        fputs("usage: dual_pivot_quicksort COUNT KEY_RANGE\n", stderr);
        return 1;
    }
    unsigned long x = range;
    for (int i = 0; i < count; i++) {
        x = x * 48271 % 2147483647;
        keys[i] = x % range;
    }
    quicksort(0, count - 1);
    int distinct = 1;
    for (int i = 1; i < count; i++) {
        if (keys[i] < keys[i - 1])
            return 3;
        distinct += keys[i] != keys[i - 1];
    }
    printf("%d distinct keys, median %d, %d swaps\n", distinct, keys[count / 2], swaps);
    return 0;
}
