/* Factors an integer by trial division and multiplies the factors back together. */
#include <stdio.h>
#include <stdlib.h>

static int factorise(unsigned long n, unsigned long *factors) {
    int count = 0;
    for (unsigned long divisor = 2; divisor <= n / divisor; divisor++) {
        while (n % divisor == 0) {
            factors[count++] = divisor;
            n /= divisor;
        }
    }
    if (n > 1)
        factors[count++] = n;
    return count;
}

int main(int argc, char **argv) {
    unsigned long n = argc == 2 ? strtoul(argv[1], NULL, 10) : 0;
    if (n < 2) {
        fputs("usage: factor N (at least 2)\n", stderr);
        return 2;
    }
    unsigned long factors[64];
    unsigned long product = 1;
    int count = factorise(n, factors);
    printf("%lu =", n);
    for (int i = 0; i < count; i++) {
        printf("%s %lu", i ? " *" : "", factors[i]);
        product *= factors[i];
    }
    printf("\n");
    return product != n;
}
