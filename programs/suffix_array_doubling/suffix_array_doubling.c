/* Builds the suffix array of a substitution word by prefix doubling and counts its distinct
 * substrings. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CAPACITY 512
static char text[CAPACITY + 1] = "a";
static short order[CAPACITY], rank[2 * CAPACITY];
static int length;

static void grow_word(const char *for_a, const char *for_b) {
    for (int read = 0, write = 0; write < length; read++)
        for (const char *p = text[read] == 'a' ? for_a : for_b; *p && write < length; p++)
            text[write++] = *p;
}

static void sort_by_rank(int offset) {
    short start[CAPACITY + 2] = {0}, sorted[CAPACITY];
    for (int i = 0; i < length; i++)
        start[rank[i + offset] + 1]++;
    for (int r = 1; r <= CAPACITY; r++)
        start[r] += start[r - 1];
    for (int i = 0; i < length; i++)
        sorted[start[rank[order[i] + offset]]++] = order[i];
    memcpy(order, sorted, length * sizeof *order);
}

static int rerank(int offset) {
    short fresh[CAPACITY];
    int classes = 0;
    for (int i = 0; i < length; i++) {
        int a = order[i], b = order[i ? i - 1 : 0];
        classes += !i || rank[a] != rank[b] || rank[a + offset] != rank[b + offset];
        fresh[a] = classes;
    }
    memcpy(rank, fresh, length * sizeof *rank);
    return classes;
}

static int distinct_substrings(void) {
    int total = length * (length + 1) / 2, shared = 0;
    for (int i = 0; i < length; i++) {
        int before = rank[i] > 1 ? order[rank[i] - 2] : length;
        if (before == length)
            shared = 0;
        while (text[i + shared] && text[i + shared] == text[before + shared])
            shared++;
        total -= shared;
        shared -= shared > 0;
    }
    return total;
}

int main(int argc, char **argv) {
    if (argc != 4 || (length = atoi(argv[1])) < 2 || length > CAPACITY || !*argv[2] || !*argv[3]) {
        fputs("usage: suffix_array_doubling LENGTH IMAGE_OF_A IMAGE_OF_B\n", stderr);
        return 2;
    }
    grow_word(argv[2], argv[3]);
    for (int i = 0; i < length; i++) {
        order[i] = i;
        rank[i] = (unsigned char)text[i];
    }
    for (int offset = 1, classes = 0; classes < length; offset *= 2) {
        sort_by_rank(offset);
        sort_by_rank(0);
        classes = rerank(offset);
    }
    for (int i = 1; i < length; i++)
        if (strcmp(text + order[i - 1], text + order[i]) >= 0)
            return 1;
    printf("%d distinct substrings\n", distinct_substrings());
    return 0;
}
