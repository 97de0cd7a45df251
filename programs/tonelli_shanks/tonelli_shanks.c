/* Takes square roots modulo a prime by Tonelli-Shanks, screening with the Jacobi symbol and
   squaring each root back. */
#include <stdio.h>
#include <stdlib.h>

static long prime;

static long raise_to(long base, long exponent) {
    if (exponent == 0)
        return 1;
    long half = raise_to(base * base % prime, exponent / 2);
    return exponent % 2 ? half * base % prime : half;
}

static int jacobi(long a, long n) {
    int sign = 1;
    while (a != 0) {
        for (; a % 2 == 0; a /= 2)
            if (n % 8 == 3 || n % 8 == 5)
                sign = -sign;
        if (a % 4 == 3 && n % 4 == 3)
            sign = -sign;
        long rest = n % a;
        n = a;
        a = rest;
    }
    return n == 1 ? sign : 0;
}

static long square_root(long a) {
    long odd = prime - 1;
    int order = 0;
    for (; odd % 2 == 0; odd /= 2)
        order++;
    long nonresidue = 2;
    while (jacobi(nonresidue, prime) != -1)
        nonresidue++;
    long generator = raise_to(nonresidue, odd);
    long root = raise_to(a, (odd + 1) / 2);
    long error = raise_to(a, odd);
    while (error != 1) {
        int level = 0;
        for (long t = error; t != 1; t = t * t % prime)
            level++;
        long fix = raise_to(generator, 1L << (order - level - 1));
        root = root * fix % prime;
        generator = fix * fix % prime;
        error = error * generator % prime;
        order = level;
    }
    return root < prime - root ? root : prime - root;
}

int main(int argc, char **argv) {
    if (argc != 3 || (prime = atoi(argv[1])) < 3) {
        fputs("usage: tonelli_shanks ODD_PRIME COUNT\n", stderr);
        return 2;
    }
    int residues = 0;
    long total = 0;
    for (long a = atoi(argv[2]) % prime; a > 0; a--) {
        if (jacobi(a, prime) != 1)
            continue;
        long root = square_root(a);
        if (root * root % prime != a)
            return 1;
        residues++;
        total += root;
    }
    printf("%d residues, roots sum to %ld\n", residues, total);
    return 0;
}
