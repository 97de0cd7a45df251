/* Multiplies numbers in a residue number system and rebuilds each product with Garner's
   algorithm. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static const int moduli[8] = {251, 241, 239, 233, 229, 227, 223, 211};

static int invert(int a, int modulus) {
    int old_r = modulus;
    int old_t = 0;
    int t = 1;
    while (a != 0) {
        int quotient = old_r / a;
        int next_r = old_r - quotient * a;
        int next_t = old_t - quotient * t;
        old_r = a;
        a = next_r;
        old_t = t;
        t = next_t;
    }
    return old_t < 0 ? old_t + modulus : old_t;
}

static void to_residues(uint64_t value, int *residues, int channels) {
    for (int i = 0; i < channels; i++)
        residues[i] = (int)(value % moduli[i]);
}

static uint64_t rebuild(const int *residues, int channels, int inverses[8][8]) {
    int digits[8];
    for (int i = 0; i < channels; i++) {
        digits[i] = residues[i];
        for (int j = 0; j < i; j++)
            digits[i] = (digits[i] - digits[j] + 2 * moduli[i]) * inverses[i][j] % moduli[i];
    }
    uint64_t value = 0;
    for (int i = channels; i-- > 0;)
        value = value * moduli[i] + digits[i];
    return value;
}

int main(int argc, char **argv) {
    int channels = argc == 4 ? atoi(argv[1]) : 0;
    if (channels < 2 || channels > 8) {
        fputs("usage: garner_residues CHANNELS PRODUCTS SEED\n", stderr);
        return 2;
    }
    int inverses[8][8];
    for (int i = 0; i < channels; i++)
        for (int j = 0; j < i; j++)
            inverses[i][j] = invert(moduli[j] % moduli[i], moduli[i]);
    uint64_t state = strtoull(argv[3], NULL, 0);
    uint64_t mask = (UINT64_C(1) << (channels * 7 / 2)) - 1;
    uint64_t total = 0;
    for (int left = atoi(argv[2]); left > 0; left--) {
        int x[8], y[8];
        state = state * 6364136223846793005u + 1;
        uint64_t a = state >> 35 & mask;
        uint64_t b = state >> 7 & mask;
        to_residues(a, x, channels);
        to_residues(b, y, channels);
        for (int i = 0; i < channels; i++)
            x[i] = x[i] * y[i] % moduli[i];
        if (rebuild(x, channels, inverses) != a * b)
            return 1;
        total += a * b;
    }
    printf("all products rebuilt, total %llu\n", (unsigned long long)total);
    return 0;
}
