/* Tests a range of odd numbers with Miller-Rabin in Montgomery form and counts those that fool
   base 2. */
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    uint32_t n, inverse, one;
} Ring;

static Ring make_ring(uint32_t n) {
    Ring ring = {n, n, (uint32_t)((UINT64_C(1) << 32) % n)};
    for (int i = 0; i < 4; i++)
        ring.inverse *= 2 - n * ring.inverse;
    return ring;
}

static uint32_t product(const Ring *ring, uint32_t a, uint32_t b) {
    uint64_t wide = (uint64_t)a * b;
    uint32_t quotient = (uint32_t)wide * ring->inverse;
    uint32_t correction = (uint64_t)quotient * ring->n >> 32;
    uint32_t high = wide >> 32;
    return high < correction ? high - correction + ring->n : high - correction;
}

static bool passes(const Ring *ring, uint32_t base) {
    uint32_t odd = ring->n - 1;
    int twos = 0;
    for (; odd % 2 == 0; odd /= 2)
        twos++;
    uint32_t square = ((uint64_t)base << 32) % ring->n;
    if (square == 0)
        return true;
    uint32_t x = ring->one;
    for (; odd; odd /= 2) {
        if (odd % 2)
            x = product(ring, x, square);
        square = product(ring, square, square);
    }
    if (x == ring->one)
        return true;
    while (twos-- > 0) {
        if (x == ring->n - ring->one)
            return true;
        x = product(ring, x, x);
    }
    return false;
}

int main(int argc, char **argv) {
    if (argc != 3 || atoll(argv[1]) < 3 || atoll(argv[2]) > UINT32_MAX) {
        fputs("usage: miller_rabin LOW HIGH (3 to 2^32 - 1)\n", stderr);
        return 1;
    }
    int primes = 0;
    int impostors = 0;
    int64_t high = atoll(argv[2]);
    for (int64_t n = atoll(argv[1]) | 1; n <= high; n += 2) {
        Ring ring = make_ring((uint32_t)n);
        if (!passes(&ring, 2))
            continue;
        if (passes(&ring, 7) && passes(&ring, 61))
            primes++;
        else
            impostors++;
    }
    printf("%d odd primes, %d strong pseudoprimes to base 2\n", primes, impostors);
    return 0;
}
