/* Factors odd numbers completely by Fermat's difference of squares, with residue filters
   before each square root. */
#include <stdio.h>
#include <stdlib.h>

static const unsigned moduli[3] = {16, 9, 35};
static unsigned char is_residue[3][35];
static long candidates;
static long roots_taken;

static void build_filters(void) {
    for (int m = 0; m < 3; m++)
        for (unsigned x = 0; x < moduli[m]; x++)
            is_residue[m][x * x % moduli[m]] = 1;
}

static long floor_root(long n) {
    long root = 0;
    long bit = 1;
    while (bit <= n / 4)
        bit *= 4;
    for (; bit; bit /= 4) {
        if (n >= root + bit) {
            n -= root + bit;
            root = root / 2 + bit;
        } else {
            root /= 2;
        }
    }
    return root;
}

static int may_be_square(long n) {
    for (int m = 0; m < 3; m++)
        if (!is_residue[m][n % moduli[m]])
            return 0;
    return 1;
}

static long sum_of_prime_factors(long n) {
    for (long a = floor_root(n - 1) + 1;; a++) {
        long excess = a * a - n;
        candidates++;
        if (!may_be_square(excess))
            continue;
        long b = floor_root(excess);
        roots_taken++;
        if (b * b != excess)
            continue;
        if (a - b == 1)
            return n;
        return sum_of_prime_factors(a - b) + sum_of_prime_factors(a + b);
    }
}

int main(int argc, char **argv) {
    if (argc != 3 || atoi(argv[1]) < 3) {
        fputs("usage: fermat_squares FIRST_ODD COUNT\n", stderr);
        return 2;
    }
    build_filters();
    long n = atoi(argv[1]) | 1;
    long total = 0;
    for (int left = atoi(argv[2]); left > 0; left--, n += 2)
        total += sum_of_prime_factors(n);
    printf("prime factors sum to %ld\n", total);
    printf("%ld of %ld candidates passed the filters\n", roots_taken, candidates);
    return 0;
}
