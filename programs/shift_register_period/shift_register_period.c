/* Measures the period and runs of a linear feedback shift register, checks jump-ahead and
   finds its linear complexity. */
#include <stdio.h>
#include <stdlib.h>

static unsigned polynomial;
static int degree;

static unsigned step(unsigned state) {
    state <<= 1;
    return state >> degree ? state ^ polynomial : state;
}

static unsigned multiply(unsigned a, unsigned b) {
    unsigned product = 0;
    for (; b; b >>= 1) {
        if (b & 1)
            product ^= a;
        a = step(a);
    }
    return product;
}

static unsigned jump(unsigned distance) {
    if (distance == 0)
        return 1;
    unsigned half = jump(distance / 2);
    unsigned whole = multiply(half, half);
    return distance % 2 ? step(whole) : whole;
}

/* Berlekamp-Massey over the first 62 output bits. */
static int linear_complexity(void) {
    unsigned long long current = 1, backup = 1, window = 0;
    unsigned state = 1;
    int length = 0;
    for (int n = 0; n < 62; n++, state = step(state)) {
        window = window << 1 | (state & 1);
        backup <<= 1;
        int discrepancy = 0;
        for (unsigned long long taps = window & current; taps; taps &= taps - 1)
            discrepancy ^= 1;
        if (!discrepancy)
            continue;
        current ^= backup;
        if (2 * length <= n) {
            length = n + 1 - length;
            backup ^= current;
        }
    }
    return length;
}

int main(int argc, char **argv) {
    polynomial = argc == 2 ? strtoul(argv[1], NULL, 0) : 0;
    if (polynomial < 5 || polynomial >> 25 || polynomial % 2 == 0) {
        fputs("usage: shift_register_period POLYNOMIAL (odd, of degree 2 to 24)\n", stderr);
        return 2;
    }
    while (polynomial >> degree > 1)
        degree++;
    unsigned state = 1, period = 0, runs = 0, streak = 0, longest = 0;
    do {
        unsigned next = step(state);
        runs += (next ^ state) & 1;
        streak = next & 1 ? streak + 1 : 0;
        if (streak > longest)
            longest = streak;
        state = next;
        if (++period % 200 == 0 && jump(period) != state)
            return 1;
    } while (state != 1);
    printf("period %u, %u runs, linear complexity %d\n", period, runs, linear_complexity());
    printf("longest run of ones %u\n", longest);
    return 0;
}
