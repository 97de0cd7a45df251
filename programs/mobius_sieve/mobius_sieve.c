/* Tabulates the totient and Moebius functions with a linear sieve and checks some identities
   that link them. */
#include <stdio.h>
#include <stdlib.h>

#define LIMIT 5000

static unsigned short totient[LIMIT + 1];
static signed char mobius[LIMIT + 1];
static unsigned short primes[700];

static int sieve(int n) {
    int found = 0;
    totient[1] = 1;
    mobius[1] = 1;
    for (int i = 2; i <= n; i++) {
        if (totient[i] == 0) {
            primes[found++] = i;
            totient[i] = i - 1;
            mobius[i] = -1;
        }
        for (int j = 0; j < found && i * primes[j] <= n; j++) {
            int p = primes[j];
            if (i % p == 0) {
                totient[i * p] = totient[i] * p;
                break;
            }
            totient[i * p] = totient[i] * (p - 1);
            mobius[i * p] = -mobius[i];
        }
    }
    return found;
}

static int identities_hold(int n) {
    long totients = 0;
    long coprime_pairs = 0;
    long unit = 0;
    for (int d = 1; d <= n; d++) {
        long multiples = n / d;
        totients += totient[d];
        coprime_pairs += mobius[d] * multiples * multiples;
        unit += mobius[d] * multiples;
    }
    return unit == 1 && coprime_pairs == 2 * totients - 1;
}

static int mertens(int n, int *zeros) {
    int sum = 0;
    for (int i = 1; i <= n; i++) {
        sum += mobius[i];
        *zeros += sum == 0;
    }
    return sum;
}

/* Counts the n whose divisors' totients do not add up to n, as Gauss showed they must. */
static int gauss_failures(int limit) {
    int failures = 0;
    for (int n = 1; n <= limit; n += 7) {
        int sum = 0;
        for (int d = 1; d * d <= n; d++)
            if (n % d == 0)
                sum += totient[d] + (d * d < n ? totient[n / d] : 0);
        failures += sum != n;
    }
    return failures;
}

static int longest_totient_chain(int limit) {
    int longest = 0;
    for (int n = 2; n <= limit; n++) {
        int length = 0;
        for (int at = n; at > 1; at = totient[at])
            length++;
        if (length > longest)
            longest = length;
    }
    return longest;
}

int main(int argc, char **argv) {
    int n = argc > 2 ? atoi(argv[1]) : 0;
    if (n < 1 || n > LIMIT) {
        fputs("usage: mobius_sieve N CHECKPOINTS\n", stderr);
        return 2;
    }
    int found = sieve(n);
    for (int part = atoi(argv[2]); part > 0; part--)
        if (n >= part && !identities_hold(n / part))
            return 1;
    int zeros = 0;
    int sum = mertens(n, &zeros);
    printf("%d primes, Mertens function %d with %d zeros\n", found, sum, zeros);
    printf("longest totient chain %d\n", longest_totient_chain(n));
    return gauss_failures(n) != 0;
}
