/* Sends bits through a convolutional code and a noisy channel and decodes them with the Viterbi
 * algorithm. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_BITS = 800 };
static const int taps[][2] = {{07, 05}, {017, 015}, {023, 035}, {053, 075}};
static uint8_t output[64];

static int parity(unsigned x) {
    int odd = 0;
    for (; x; x &= x - 1)
        odd ^= 1;
    return odd;
}

static uint32_t add_compare_select(const int *cost, int *next, int states, int symbol) {
    uint32_t choices = 0;
    for (int s = 0; s < states; s++) {
        int via[2];
        for (int dropped = 0; dropped < 2; dropped++) {
            int window = s + dropped * states, wrong = output[window] ^ symbol;
            via[dropped] = cost[window / 2] + wrong / 2 + wrong % 2;
        }
        int choice = via[1] < via[0];
        next[s] = via[choice];
        choices |= (uint32_t)choice << s;
    }
    return choices;
}

static void decode(const uint8_t *symbols, int count, int states, uint8_t *bits) {
    uint32_t choices[MAX_BITS];
    int cost[2][32];
    for (int s = 0; s < states; s++)
        cost[0][s] = s ? 9999 : 0;
    for (int t = 0; t < count; t++)
        choices[t] = add_compare_select(cost[t % 2], cost[!(t % 2)], states, symbols[t]);
    for (int t = count - 1, s = 0; t >= 0; t--) {
        bits[t] = s & 1;
        s = (s + (choices[t] >> s & 1) * states) / 2;
    }
}

int main(int argc, char **argv) {
    int span = argc == 4 ? atoi(argv[1]) : 0, count = argc == 4 ? atoi(argv[2]) : 0;
    if (span < 3 || span > 6 || count < span || count > MAX_BITS) {
        fputs("usage: viterbi_decoder CONSTRAINT(3-6) BITS NOISE_PERCENT\n", stderr);
        return 2;
    }
    for (int window = 0; window < 1 << span; window++)
        output[window] = parity(window & taps[span - 3][0]) * 2 + parity(window & taps[span - 3][1]);
    uint8_t sent[MAX_BITS], symbols[MAX_BITS], decoded[MAX_BITS];
    uint64_t r = 1967, noise = atoi(argv[3]);
    int flipped = 0, wrong = 0;
    for (int t = 0, window = 0; t < count; t++) {
        r = r * 0xaf251af3b0f025b5 + 1;
        sent[t] = t < count - span && r >> 63;
        window = (window * 2 + sent[t]) % (1 << span);
        int first = (r >> 40) % 100 < noise, second = (r >> 24) % 100 < noise;
        symbols[t] = output[window] ^ (first * 2 + second);
        flipped += first + second;
    }
    decode(symbols, count, 1 << (span - 1), decoded);
    for (int t = 0; t < count; t++)
        wrong += sent[t] != decoded[t];
    printf("%d channel errors, %d left after decoding\n", flipped, wrong);
    return 0;
}
