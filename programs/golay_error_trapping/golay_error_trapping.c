/* Corrects up to three errors in words of the binary Golay code by cyclic error trapping. */
#include <stdio.h>
#include <stdlib.h>

enum { LENGTH = 23, CHECKS = 11, GENERATOR = 0xc75, MASK = (1 << LENGTH) - 1 };

static unsigned syndrome(unsigned word) {
    for (int bit = LENGTH - 1; bit >= CHECKS; bit--)
        if (word >> bit & 1)
            word ^= GENERATOR << (bit - CHECKS);
    return word;
}

static int weight(unsigned word) {
    int ones = 0;
    for (; word; word >>= 1)
        ones += word & 1;
    return ones;
}

static unsigned rotate(unsigned word, int by) {
    return (word << by | word >> (LENGTH - by)) & MASK;
}

/* Kasami's method: some rotation leaves at most one error outside the checks, at bit 16 or 17. */
static unsigned correct(unsigned word, long *shifts) {
    static const unsigned covers[] = {0, 1 << 16, 1 << 17};
    for (int turn = 0; turn < LENGTH; turn++, ++*shifts)
        for (int c = 0; c < 3; c++) {
            unsigned trapped = syndrome(rotate(word, turn) ^ covers[c]);
            if (weight(trapped) + (c > 0) <= 3)
                return word ^ rotate(trapped | covers[c], LENGTH - turn);
        }
    exit(1);
}

static unsigned error_pattern(int errors) {
    static unsigned state = 1949;
    unsigned pattern = 0;
    while (weight(pattern) < errors) {
        state = state * 2654435769u + 23;
        pattern |= 1u << (state >> 14) % LENGTH;
    }
    return pattern;
}

int main(int argc, char **argv) {
    int most = argc == 3 ? atoi(argv[2]) : 0;
    if (most < 1 || most > LENGTH) {
        fputs("usage: golay_error_trapping WORDS MOST_ERRORS\n", stderr);
        return 2;
    }
    int words = atoi(argv[1]), recovered = 0;
    long shifts = 0;
    for (int i = 0; i < words; i++) {
        unsigned data = (i * 1237u % 4096) << CHECKS, sent = data | syndrome(data);
        int errors = 1 + i % most;
        int right = correct(sent ^ error_pattern(errors), &shifts) == sent;
        if (right != (errors <= 3))
            return 1;
        recovered += right;
    }
    printf("%d of %d words recovered in %ld shifts\n", recovered, words, shifts);
    return 0;
}
