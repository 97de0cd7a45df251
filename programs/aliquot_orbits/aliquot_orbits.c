/* Iterates the sum-of-proper-divisors map and classifies how each orbit ends. */
#include <stdio.h>
#include <stdlib.h>

enum fate { DIES, PERFECT, AMICABLE, SOCIABLE, ESCAPES, FATES };
enum { MAX_TERMS = 40, CEILING = 2000000 };

static long strip_prime(long *n, long prime) {
    long series = 1;
    while (*n % prime == 0) {
        *n /= prime;
        series = series * prime + 1;
    }
    return series;
}

static long proper_divisor_sum(long n) {
    long rest = n;
    long sigma = strip_prime(&rest, 2) * strip_prime(&rest, 3);
    for (long p = 5; p * p <= rest; p += 6) {
        sigma *= strip_prime(&rest, p);
        sigma *= strip_prime(&rest, p + 2);
    }
    if (rest > 1)
        sigma *= rest + 1;
    return sigma - n;
}

static enum fate follow(long n) {
    long orbit[MAX_TERMS];
    for (int length = 0; length < MAX_TERMS && n < CEILING; length++) {
        if (n <= 1)
            return DIES;
        for (int back = 1; back <= length; back++)
            if (orbit[length - back] == n)
                return back == 1 ? PERFECT : back == 2 ? AMICABLE : SOCIABLE;
        orbit[length] = n;
        n = proper_divisor_sum(n);
    }
    return ESCAPES;
}

int main(int argc, char *argv[]) {
    static const char *const names[FATES] = {"die", "perfect", "amicable", "sociable", "escape"};
    int tally[FATES] = {0};
    if (argc < 3) {
        fprintf(stderr, "usage: %s FIRST LAST\n", argv[0]);
        return EXIT_FAILURE;
    }
    long last = strtol(argv[2], NULL, 10);
    for (long n = strtol(argv[1], NULL, 10); n <= last; n++)
        tally[follow(n)]++;
    for (int f = 0; f < FATES; f++)
        printf("%s %d%s", names[f], tally[f], f + 1 < FATES ? ", " : "\n");
    return EXIT_SUCCESS;
}
