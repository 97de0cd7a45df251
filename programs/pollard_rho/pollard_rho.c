/* Splits a run of integers into primes with Pollard's rho method and a Fermat test to several
   bases. */
#include <stdio.h>
#include <stdlib.h>

typedef unsigned long long u64;

static u64 largest_prime;
static int prime_count;

static u64 times(u64 a, u64 b, u64 n) {
    return (u64)((unsigned __int128)a * b % n);
}

static u64 gcd(u64 a, u64 b) {
    return b ? gcd(b, a % b) : a;
}

static int probably_prime(u64 n) {
    for (u64 base = 2; base < 8 && base < n; base++) {
        u64 power = 1;
        u64 square = base;
        for (u64 e = n - 1; e; e >>= 1) {
            if (e & 1)
                power = times(power, square, n);
            square = times(square, square, n);
        }
        if (power != 1)
            return 0;
    }
    return 1;
}

static u64 find_divisor(u64 n) {
    if (n % 2 == 0)
        return 2;
    for (u64 shift = 1;; shift++) {
        u64 slow = shift + 1;
        u64 fast = slow;
        u64 divisor = 1;
        while (divisor == 1) {
            slow = (times(slow, slow, n) + shift) % n;
            fast = (times(fast, fast, n) + shift) % n;
            fast = (times(fast, fast, n) + shift) % n;
            divisor = gcd(slow > fast ? slow - fast : fast - slow, n);
        }
        if (divisor != n)
            return divisor;
    }
}

/* Returns the product of the primes found, which must equal n. */
static u64 split(u64 n) {
    if (probably_prime(n)) {
        prime_count++;
        if (n > largest_prime)
            largest_prime = n;
        return n;
    }
    u64 divisor = find_divisor(n);
    return split(divisor) * split(n / divisor);
}

int main(int argc, char **argv) {
    u64 first;
    int count;
    if (argc != 3 || sscanf(argv[1], "%llu", &first) != 1 || sscanf(argv[2], "%d", &count) != 1 || first < 2) {
        fputs("usage: pollard_rho FIRST COUNT\n", stderr);
        return 64;
    }
    for (int i = 0; i < count; i++)
        if (split(first + i) != first + i)
            return 1;
    printf("%d prime factors, the largest %llu\n", prime_count, largest_prime);
    return 0;
}
