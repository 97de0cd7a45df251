/* Finds the period of a Lucas sequence for each modulus in a range and confirms it with a
   matrix power. */
#include <stdio.h>
#include <stdlib.h>

struct matrix {
    unsigned cell[2][2];
};

static struct matrix multiply(struct matrix a, struct matrix b, unsigned modulus) {
    struct matrix c;
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++)
            c.cell[i][j] = (a.cell[i][0] * b.cell[0][j] + a.cell[i][1] * b.cell[1][j]) % modulus;
    return c;
}

static int returns_to_identity(unsigned factor, unsigned steps, unsigned modulus) {
    struct matrix step = {{{factor % modulus, 1}, {1, 0}}};
    struct matrix total = {{{1, 0}, {0, 1}}};
    for (; steps; steps >>= 1) {
        if (steps & 1)
            total = multiply(total, step, modulus);
        step = multiply(step, step, modulus);
    }
    return total.cell[0][0] == 1 && total.cell[0][1] == 0 && total.cell[1][1] == 1;
}

static unsigned period(unsigned factor, unsigned modulus, unsigned *zeros) {
    unsigned before = 0;
    unsigned now = 1;
    unsigned length = 0;
    do {
        unsigned after = (factor * now + before) % modulus;
        before = now;
        now = after;
        *zeros += before == 0;
        length++;
    } while (before != 0 || now != 1);
    return length;
}

int main(int argc, char **argv) {
    if (argc != 4 || atoi(argv[2]) < 2 || atoi(argv[3]) > 40000) {
        fputs("usage: pisano_periods FACTOR FIRST_MODULUS LAST_MODULUS\n", stderr);
        return 2;
    }
    unsigned factor = (unsigned)atoi(argv[1]) % 1000;
    unsigned longest = 0;
    int by_zeros[5] = {0};
    for (int modulus = atoi(argv[2]), last = atoi(argv[3]); modulus <= last; modulus++) {
        unsigned zeros = 0;
        unsigned length = period(factor, modulus, &zeros);
        if (zeros > 4 || !returns_to_identity(factor, length, modulus))
            return 1;
        by_zeros[zeros]++;
        if (length > longest)
            longest = length;
    }
    printf("longest period %u\n", longest);
    printf("periods with 1, 2, 4 zeros: %d, %d, %d\n", by_zeros[1], by_zeros[2], by_zeros[4]);
    return 0;
}
