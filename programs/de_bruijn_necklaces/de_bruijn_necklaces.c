/* Joins Lyndon words into a de Bruijn sequence, checks its windows and counts necklaces by
 * Burnside's lemma. */
#include <stdio.h>
#include <stdlib.h>

#define LONGEST 4096
static unsigned char word[16], sequence[LONGEST], seen[LONGEST / 8];
static int symbols, order, length, necklaces;

static void extend(int position, int period) {
    if (position > order) {
        if (order % period)
            return;
        necklaces++;
        for (int i = 1; i <= period; i++)
            sequence[length++] = word[i];
        return;
    }
    word[position] = word[position - period];
    extend(position + 1, period);
    while (++word[position] < symbols)
        extend(position + 1, position);
}

static int distinct_windows(void) {
    int distinct = 0;
    for (int start = 0; start < length; start++) {
        int value = 0;
        for (int i = 0; i < order; i++)
            value = value * symbols + sequence[(start + i) % length];
        distinct += !(seen[value / 8] >> value % 8 & 1);
        seen[value / 8] |= 1 << value % 8;
    }
    return distinct;
}

static long words_of_length(int n) {
    return n == 0 ? 1 : symbols * words_of_length(n - 1);
}

static int gcd(int a, int b) {
    return b ? gcd(b, a % b) : a;
}

int main(int argc, char **argv) {
    if (argc == 3) {
        symbols = atoi(argv[1]);
        order = atoi(argv[2]);
    }
    if (symbols < 2 || symbols > 16 || order < 1 || order > 12 || words_of_length(order) > LONGEST) {
        fputs("usage: de_bruijn_necklaces SYMBOLS ORDER (at most 4096 words)\n", stderr);
        return 2;
    }
    extend(1, 1);
    long fixed = 0;
    for (int rotation = 0; rotation < order; rotation++)
        fixed += words_of_length(gcd(order, rotation));
    int windows = distinct_windows();
    printf("%d necklaces, %d distinct windows\n", necklaces, windows);
    return fixed / order != necklaces || windows != words_of_length(order);
}
