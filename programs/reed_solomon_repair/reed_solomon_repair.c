/* Encodes Reed-Solomon blocks over GF(256), damages them and repairs them by Berlekamp-Massey
 * and Forney. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned char gf;
enum { TERMS = 33 };
static gf power[510], logarithm[256];
static int size, checks;

static gf times(gf a, gf b) {
    return a && b ? power[logarithm[a] + logarithm[b]] : 0;
}

static gf over(gf a, gf b) {
    return times(a, power[255 - logarithm[b]]);
}

static gf evaluate(const gf *poly, int terms, gf x) {
    gf sum = 0;
    while (terms-- > 0)
        sum = times(sum, x) ^ poly[terms];
    return sum;
}

static gf product_term(const gf *a, const gf *b, int k) {
    gf sum = 0;
    for (int i = 0; i <= k; i++)
        sum ^= times(a[i], b[k - i]);
    return sum;
}

static void find_locator(const gf *syndrome, gf *locator) {
    gf earlier[TERMS] = {1};
    for (int k = 0, degree = 0; k < checks; k++) {
        gf miss = product_term(locator, syndrome, k);
        int grows = miss && 2 * degree <= k;
        for (int i = checks; i >= 0; i--) {
            gf old = locator[i], shifted = i ? earlier[i - 1] : 0;
            locator[i] ^= times(miss, shifted);
            earlier[i] = grows ? over(old, miss) : shifted;
        }
        if (grows)
            degree = k + 1 - degree;
    }
}

static int repair(gf *block) {
    gf syndrome[TERMS], locator[TERMS] = {1}, evaluator[TERMS], derivative[TERMS];
    for (int k = 0; k < checks; k++)
        syndrome[k] = evaluate(block, size, power[k + 1]);
    find_locator(syndrome, locator);
    for (int k = 0; k < checks; k++) {
        evaluator[k] = product_term(locator, syndrome, k);
        derivative[k] = k % 2 ? 0 : locator[k + 1];
    }
    int repaired = 0;
    for (int i = 0; i < size; i++) {
        gf x = power[255 - i];
        if (evaluate(locator, checks / 2 + 1, x) == 0) {
            block[i] ^= over(evaluate(evaluator, checks, x), evaluate(derivative, checks, x));
            repaired++;
        }
    }
    return repaired;
}

/* Multiplies the message by the generator polynomial, one root at a time. */
static void encode(gf *block) {
    for (int k = 1; k <= checks; k++)
        for (int i = size - 1; i >= 0; i--)
            block[i] = times(block[i], power[k]) ^ (i ? block[i - 1] : 0);
}

int main(int argc, char **argv) {
    if (argc != 4 || (size = atoi(argv[1])) > 255 || (checks = atoi(argv[2])) < 2 || checks > 32 || checks >= size) {
        fputs("usage: reed_solomon_repair BLOCK_SIZE CHECK_BYTES BLOCKS\n", stderr);
        return 2;
    }
    for (int i = 0, x = 1; i < 255; i++) {
        power[i] = power[i + 255] = x;
        logarithm[x] = i;
        x = x << 1 ^ (x >> 7) * 0x11d;
    }
    int repaired = 0;
    for (int n = atoi(argv[3]); n > 0; n--) {
        gf sent[255] = {0}, received[255];
        for (int i = 0; i < size - checks; i++)
            sent[i] = i * i + 89 * n;
        encode(sent);
        memcpy(received, sent, sizeof sent);
        for (int e = 0; e < checks / 2; e++)
            received[(n * 5 + e * 37) % size] ^= power[(n + 11 * e) % 255];
        repaired += repair(received);
        if (memcmp(sent, received, size))
            return 1;
    }
    printf("%d bytes repaired in %s blocks\n", repaired, argv[3]);
    return 0;
}
