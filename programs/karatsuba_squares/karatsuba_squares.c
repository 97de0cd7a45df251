/* Squares a number repeatedly with Karatsuba's method and checks the result by casting out a
   prime. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BASE = 1000, CHECK = 999983 };

static int cutoff;

static void schoolbook(long *out, const long *a, int n) {
    memset(out, 0, 2 * n * sizeof *out);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            out[i + j] += a[i] * a[j];
}

static void square(long *out, const long *a, int n) {
    if (n <= cutoff) {
        schoolbook(out, a, n);
        return;
    }
    int half = n / 2;
    long folded[half];
    long middle[n];
    for (int i = 0; i < half; i++)
        folded[i] = a[i] + a[half + i];
    square(out, a, half);
    square(out + n, a + half, half);
    square(middle, folded, half);
    for (int i = 0; i < n; i++)
        middle[i] -= out[i] + out[n + i];
    for (int i = 0; i < n; i++)
        out[half + i] += middle[i];
}

static void carry_into(long *limbs, const long *raw, int n) {
    long carry = 0;
    for (int i = 0; i < n; i++) {
        carry += raw[i];
        limbs[i] = carry % BASE;
        carry /= BASE;
    }
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: karatsuba_squares START SQUARINGS CUTOFF\n", stderr);
        return 2;
    }
    long limbs[512] = {atoi(argv[1])};
    long raw[512];
    int squarings = atoi(argv[2]);
    cutoff = atoi(argv[3]);
    if (limbs[0] < 1 || limbs[0] >= BASE || squarings > 9 || cutoff < 1)
        return 2;
    long expected = limbs[0];
    int n = 1;
    for (int i = 0; i < squarings; i++) {
        square(raw, limbs, n);
        n *= 2;
        carry_into(limbs, raw, n);
        expected = expected * expected % CHECK;
    }
    while (limbs[n - 1] == 0)
        n--;
    long residue = 0;
    for (int i = n - 1; i >= 0; i--)
        residue = (residue * BASE + limbs[i]) % CHECK;
    printf("%d limbs, from %ld to %03ld, residue %ld\n", n, limbs[n - 1], limbs[0], residue);
    return residue != expected;
}
