/* Learns an unknown echo path with a fixed-point least-mean-squares filter, using the full
   error or only its sign. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TAPS = 32, UNIT = 1 << 14 };

static int16_t saturate(int32_t x) {
    return x > INT16_MAX ? INT16_MAX : x < INT16_MIN ? INT16_MIN : (int16_t)x;
}

static int16_t convolve(const int16_t *taps, const int16_t *history, int n) {
    int64_t sum = 0;
    for (int i = 0; i < n; i++)
        sum += taps[i] * history[i];
    return saturate((int32_t)(sum / UNIT));
}

static void adapt_full(int16_t *taps, const int16_t *history, int n, int error) {
    int64_t energy = 1;
    for (int i = 0; i < n; i++)
        energy += history[i] * history[i];
    for (int i = 0; i < n; i++)
        taps[i] = saturate(taps[i] + (int32_t)((int64_t)error * history[i] * (UNIT / 4) / energy));
}

static void adapt_sign(int16_t *taps, const int16_t *history, int n, int error) {
    for (int i = 0; i < n; i++)
        taps[i] = saturate(taps[i] + (error > 0 ? history[i] : -history[i]) / 64);
}

int main(int argc, char **argv) {
    int n = argc == 4 ? atoi(argv[1]) : 0;
    if (n < 1 || n > MAX_TAPS) {
        fputs("usage: lms_echo_canceller TAPS SAMPLES full|sign\n", stderr);
        return 2;
    }
    int16_t room[MAX_TAPS], learned[MAX_TAPS] = {0}, history[MAX_TAPS] = {0};
    int sign_only = strcmp(argv[3], "sign") == 0;
    for (int i = 0, level = 6000; i < n; i++, level = -level * 3 / 4)
        room[i] = (int16_t)level;
    uint16_t voice = 1;
    int last_loud = 0;
    for (int t = 0, samples = atoi(argv[2]); t < samples; t++) {
        for (int i = n - 1; i > 0; i--)
            history[i] = history[i - 1];
        voice = (uint16_t)(voice * 25173u + 13849u);
        history[0] = (int16_t)(voice / 8 - 4096);
        int error = convolve(room, history, n) - convolve(learned, history, n);
        if (abs(error) > 150)
            last_loud = t;
        if (sign_only)
            adapt_sign(learned, history, n, error);
        else
            adapt_full(learned, history, n, error);
    }
    int mismatch = 0;
    for (int i = 0; i < n; i++)
        mismatch += abs(room[i] - learned[i]);
    printf("quiet after sample %d, taps off by %d in all\n", last_loud, mismatch);
    return mismatch > 200 * n;
}
