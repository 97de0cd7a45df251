/* Answers range-minimum queries with a sparse table and with square-root blocks, and compares
 * the answers. */
#include <stdio.h>
#include <stdlib.h>

#define LIMIT 512
#define BLOCK 16

static unsigned char sparse[10][LIMIT], block_minimum[LIMIT / BLOCK];
static unsigned seed = 31;

static int draw(int bound) {
    seed = seed * 134775813 + 1;
    return (unsigned long)seed * bound >> 32;
}

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static void build(int count) {
    for (int level = 1; 1 << level <= count; level++)
        for (int i = 0; i + (1 << level) <= count; i++)
            sparse[level][i] = smaller(sparse[level - 1][i], sparse[level - 1][i + (1 << (level - 1))]);
    for (int i = 0; i < count; i++)
        block_minimum[i / BLOCK] = smaller(i % BLOCK ? block_minimum[i / BLOCK] : 255, sparse[0][i]);
}

static int ask_table(int start, int length) {
    int level = 0;
    while (2 << level <= length)
        level++;
    return smaller(sparse[level][start], sparse[level][start + length - (1 << level)]);
}

static int ask_blocks(int start, int end) {
    int best = 255;
    while (start < end) {
        int whole = start % BLOCK == 0 && start + BLOCK <= end;
        best = smaller(best, whole ? block_minimum[start / BLOCK] : sparse[0][start]);
        start += whole ? BLOCK : 1;
    }
    return best;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: sparse_table_minimum COUNT QUERIES LONGEST\n", stderr);
        return 2;
    }
    int count = atoi(argv[1]), queries = atoi(argv[2]), longest = atoi(argv[3]);
    if (longest < 1 || longest > count || count > LIMIT)
        return 2;
    for (int i = 0; i < count; i++)
        sparse[0][i] = draw(256);
    build(count);
    long total = 0;
    for (int q = 0; q < queries; q++) {
        int length = 1 + draw(longest);
        int start = draw(count - length + 1);
        int answer = ask_table(start, length);
        if (answer != ask_blocks(start, start + length))
            return 1;
        total += answer;
    }
    printf("%d queries agree, minima sum to %ld\n", queries, total);
    return 0;
}
