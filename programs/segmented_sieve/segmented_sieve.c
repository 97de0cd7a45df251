/* Counts primes, twin primes and the widest gap in an interval with a segmented bit sieve. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct census {
    long primes, twins, widest_gap, previous;
};

static int base_primes[400];
static int base_count;
static unsigned char struck[512];

static void find_base_primes(long high) {
    for (int n = 2; (long)n * n <= high; n++) {
        int i = 0;
        while (i < base_count && n % base_primes[i] != 0)
            i++;
        if (i == base_count)
            base_primes[base_count++] = n;
    }
}

static void strike_segment(long low, long size) {
    memset(struck, 0, (size_t)(size + 7) / 8);
    for (int i = 0; i < base_count; i++) {
        long p = base_primes[i];
        long multiple = (low + p - 1) / p * p;
        if (multiple < p * p)
            multiple = p * p;
        for (long at = multiple - low; at < size; at += p)
            struck[at / 8] |= 1 << at % 8;
    }
}

static void record(struct census *c, long prime) {
    long gap = c->primes ? prime - c->previous : 0;
    c->twins += gap == 2;
    if (gap > c->widest_gap)
        c->widest_gap = gap;
    c->previous = prime;
    c->primes++;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: segmented_sieve LOW HIGH SEGMENT\n", stderr);
        return 2;
    }
    long low = atol(argv[1]);
    long high = atol(argv[2]);
    long segment = atol(argv[3]);
    if (low < 2 || high > 7000000 || segment < 1 || segment > 4096)
        return 2;
    struct census c = {0};
    find_base_primes(high);
    for (; low <= high; low += segment) {
        long size = high - low < segment ? high - low + 1 : segment;
        strike_segment(low, size);
        for (long at = 0; at < size; at++)
            if (!(struck[at / 8] >> at % 8 & 1))
                record(&c, low + at);
    }
    printf("%ld primes, %ld twin pairs, widest gap %ld\n", c.primes, c.twins, c.widest_gap);
    return 0;
}
