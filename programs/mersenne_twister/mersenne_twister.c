/* Draws from MT19937, inverts the tempering of each output and tests the spread of the top
   bits. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { WORDS = 624, MIDDLE = 397 };

struct twister {
    uint32_t word[WORDS];
    int next;
};

static void seed(struct twister *t, uint32_t value) {
    for (int i = 0; i < WORDS; i++) {
        t->word[i] = value;
        value = 1812433253u * (value ^ value >> 30) + i + 1;
    }
    t->next = WORDS;
}

static void refill(struct twister *t) {
    for (int i = 0; i < WORDS; i++) {
        uint32_t joined = (t->word[i] & 0x80000000) | (t->word[(i + 1) % WORDS] & 0x7fffffff);
        t->word[i] = t->word[(i + MIDDLE) % WORDS] ^ joined >> 1 ^ (joined & 1 ? 0x9908b0df : 0);
    }
    t->next = 0;
}

static uint32_t draw(struct twister *t) {
    if (t->next == WORDS)
        refill(t);
    uint32_t y = t->word[t->next++];
    y ^= y >> 11;
    y ^= y << 7 & 0x9d2c5680;
    y ^= y << 15 & 0xefc60000;
    return y ^ y >> 18;
}

static uint32_t untemper(uint32_t y) {
    y ^= y >> 18;
    y ^= y << 15 & 0xefc60000;
    uint32_t x = y;
    for (int known = 7; known < 32; known += 7)
        x = y ^ (x << 7 & 0x9d2c5680);
    return x ^ x >> 11 ^ x >> 22;
}

int main(int argc, char **argv) {
    int bins = argc == 4 ? atoi(argv[3]) : 0;
    if (bins < 2 || bins > 64) {
        fputs("usage: mersenne_twister SEED DRAWS BINS\n", stderr);
        return 2;
    }
    struct twister t;
    int counts[64] = {0};
    int draws = atoi(argv[2]);
    uint32_t output = 0;
    seed(&t, (uint32_t)strtoul(argv[1], NULL, 10));
    for (int i = 0; i < draws; i++) {
        output = draw(&t);
        if (untemper(output) != t.word[t.next - 1])
            return 1;
        counts[(uint64_t)output * bins >> 32]++;
    }
    double expected = (double)draws / bins;
    double chi_square = 0;
    for (int b = 0; b < bins; b++)
        chi_square += (counts[b] - expected) * (counts[b] - expected) / expected;
    printf("last output %lu, chi-square %.2f\n", (unsigned long)output, chi_square);
    return 0;
}
