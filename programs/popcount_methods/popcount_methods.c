/* Counts the set bits of 16-bit words by parallel sums and by a nibble table, and checks their
   parity by folding. */
#include <stdio.h>
#include <stdlib.h>

static unsigned by_parallel_sums(unsigned word) {
    word -= word >> 1 & 0x5555;
    word = (word & 0x3333) + (word >> 2 & 0x3333);
    word = (word + (word >> 4)) & 0x0f0f;
    return (word + (word >> 8)) & 0x1f;
}

static unsigned by_table(unsigned word) {
    static const unsigned char in_nibble[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    return in_nibble[word & 15] + in_nibble[word >> 4 & 15] + in_nibble[word >> 8 & 15] +
           in_nibble[word >> 12];
}

static unsigned parity(unsigned word) {
    word ^= word >> 8;
    word ^= word >> 4;
    word ^= word >> 2;
    word ^= word >> 1;
    return word & 1;
}

int main(int argc, char **argv) {
    if (argc != 4 || atoi(argv[1]) < 0 || atoi(argv[2]) < 0 || atoi(argv[2]) > 65535) {
        fputs("usage: popcount_methods FIRST LAST WEIGHT\n", stderr);
        return 2;
    }
    unsigned last = (unsigned)atoi(argv[2]), weight = (unsigned)atoi(argv[3]);
    unsigned total = 0, of_weight = 0;
    for (unsigned word = (unsigned)atoi(argv[1]); word <= last; word++) {
        unsigned ones = by_parallel_sums(word);
        if (ones != by_table(word) || (ones & 1) != parity(word))
            return 1;
        total += ones;
        if (ones == weight)
            of_weight++;
    }
    printf("%u set bits, %u words of weight %u\n", total, of_weight, weight);
    return 0;
}
