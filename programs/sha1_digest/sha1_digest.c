/* Computes the SHA-1 digest of a repeated word, then rehashes the digest in a chain. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

struct sha1 {
    uint32_t h[5], w[80];
    uint64_t bytes;
};

static const struct sha1 initial = {.h = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0}};

static uint32_t rotate(uint32_t x, int by) {
    return x << by | x >> (32 - by);
}

static uint32_t round_function(int t, uint32_t b, uint32_t c, uint32_t d) {
    if (t < 20)
        return ((b & c) | (~b & d)) + 0x5a827999;
    if (t >= 40 && t < 60)
        return ((b & c) | (b & d) | (c & d)) + 0x8f1bbcdc;
    return (b ^ c ^ d) + (t < 40 ? 0x6ed9eba1 : 0xca62c1d6);
}

static void compress(struct sha1 *s) {
    uint32_t v[5];
    for (int i = 0; i < 5; i++)
        v[i] = s->h[i];
    for (int t = 0; t < 80; t++) {
        if (t >= 16)
            s->w[t] = rotate(s->w[t - 3] ^ s->w[t - 8] ^ s->w[t - 14] ^ s->w[t - 16], 1);
        uint32_t fresh = rotate(v[0], 5) + round_function(t, v[1], v[2], v[3]) + v[4] + s->w[t];
        v[4] = v[3];
        v[3] = v[2];
        v[2] = rotate(v[1], 30);
        v[1] = v[0];
        v[0] = fresh;
    }
    for (int i = 0; i < 5; i++)
        s->h[i] += v[i];
}

static void absorb(struct sha1 *s, uint8_t byte) {
    uint32_t *word = &s->w[s->bytes % 64 / 4];
    *word = *word << 8 | byte;
    if (++s->bytes % 64 == 0)
        compress(s);
}

static void finish(struct sha1 *s) {
    uint64_t bits = s->bytes * 8;
    absorb(s, 0x80);
    while (s->bytes % 64 != 56)
        absorb(s, 0);
    for (int shift = 56; shift >= 0; shift -= 8)
        absorb(s, bits >> shift);
}

static void show(const char *label, const uint32_t *h) {
    printf("%s %08x%08x%08x%08x%08x\n", label, h[0], h[1], h[2], h[3], h[4]);
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: sha1_digest WORD REPEATS CHAIN_LENGTH\n", stderr);
        return 2;
    }
    struct sha1 state = initial;
    for (int left = atoi(argv[2]); left > 0; left--)
        for (const char *p = argv[1]; *p; p++)
            absorb(&state, *p);
    finish(&state);
    show("digest", state.h);
    for (int left = atoi(argv[3]); left > 0; left--) {
        struct sha1 next = initial;
        for (int i = 0; i < 20; i++)
            absorb(&next, state.h[i / 4] >> (24 - i % 4 * 8));
        finish(&next);
        state = next;
    }
    show("chained", state.h);
    return 0;
}
