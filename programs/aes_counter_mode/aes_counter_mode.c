/* Encrypts the FIPS-197 example block with AES, then produces counter-mode keystream from it. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static uint8_t sbox[256], schedule[240];

static uint8_t twice(uint8_t x) {
    return x << 1 ^ (x >> 7) * 0x1b;
}

static void build_sbox(void) {
    uint8_t power[256] = {1};
    for (int i = 1; i < 256; i++)
        power[i] = power[i - 1] ^ twice(power[i - 1]);
    sbox[0] = 0x63;
    for (int i = 0; i < 255; i++) {
        unsigned doubled = power[255 - i] * 0x101;
        sbox[power[i]] = doubled ^ doubled >> 7 ^ doubled >> 6 ^ doubled >> 5 ^ doubled >> 4 ^ 0x63;
    }
}

static void expand_key(int key_bytes, int rounds) {
    for (int i = 0; i < key_bytes; i++)
        schedule[i] = i;
    uint8_t constant = 1;
    for (int i = key_bytes; i < 16 * (rounds + 1); i++) {
        int place = i % key_bytes, byte = schedule[i - 4];
        if (place < 4)
            byte = sbox[schedule[i - place - 4 + (place + 1) % 4]];
        else if (key_bytes == 32 && place / 4 == 4)
            byte = sbox[byte];
        if (place == 0) {
            byte ^= constant;
            constant = twice(constant);
        }
        schedule[i] = schedule[i - key_bytes] ^ byte;
    }
}

static void encrypt_block(const uint8_t *in, uint8_t *state, int rounds) {
    for (int i = 0; i < 16; i++)
        state[i] = in[i] ^ schedule[i];
    for (int round = 1; round <= rounds; round++) {
        uint8_t shifted[16];
        for (int i = 0; i < 16; i++)
            shifted[i] = sbox[state[i * 5 % 16]];
        for (int i = 0; i < 16; i++) {
            const uint8_t *column = shifted + (i & 12);
            state[i] = shifted[i] ^ schedule[16 * round + i];
            if (round < rounds)
                state[i] ^= column[0] ^ column[1] ^ column[2] ^ column[3] ^ twice(shifted[i] ^ column[(i + 1) % 4]);
        }
    }
}

int main(int argc, char **argv) {
    int key_bytes = argc == 3 ? atoi(argv[1]) : 0, rounds = key_bytes / 4 + 6;
    if (key_bytes != 16 && key_bytes != 24 && key_bytes != 32) {
        fputs("usage: aes_counter_mode 16|24|32 BLOCKS\n", stderr);
        return 2;
    }
    build_sbox();
    expand_key(key_bytes, rounds);
    uint8_t counter[16], block[16];
    for (int i = 0; i < 16; i++)
        counter[i] = i * 0x11;
    encrypt_block(counter, block, rounds);
    for (int i = 0; i < 16; i++)
        printf("%02x", block[i]);
    long sum = 0;
    for (int left = atoi(argv[2]); left > 0; left--) {
        for (int i = 15; ++counter[i] == 0 && i > 0;)
            i--;
        encrypt_block(counter, block, rounds);
        for (int i = 0; i < 16; i++)
            sum += block[i];
    }
    printf("\nkeystream bytes sum to %ld\n", sum);
    return 0;
}
