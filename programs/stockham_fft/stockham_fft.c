/* Finds the pitch of a waveform with a Stockham fast Fourier transform and inverts the
   transform as a check. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    float re, im;
} Phasor;

static Phasor times(Phasor a, Phasor b) {
    return (Phasor){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

static void transform(Phasor *data, int n, float direction) {
    Phasor spare[512];
    Phasor *from = data;
    Phasor *to = spare;
    Phasor rotation[10] = {{-1, 0}, {0, direction}};
    for (int k = 2; k < 10; k++) {
        rotation[k].re = sqrtf((1 + rotation[k - 1].re) / 2);
        rotation[k].im = rotation[k - 1].im / (2 * rotation[k].re);
    }
    for (int level = 0, span = 1; span < n; level++, span *= 2) {
        int stride = n / span / 2;
        Phasor twiddle = {1, 0};
        for (int k = 0; k < span; k++) {
            for (int j = 0; j < stride; j++) {
                Phasor even = from[2 * k * stride + j];
                Phasor odd = times(twiddle, from[(2 * k + 1) * stride + j]);
                to[k * stride + j] = (Phasor){even.re + odd.re, even.im + odd.im};
                to[k * stride + j + n / 2] = (Phasor){even.re - odd.re, even.im - odd.im};
            }
            twiddle = times(twiddle, rotation[level]);
        }
        to = from;
        from = from == data ? spare : data;
    }
    memmove(data, from, n * sizeof *data);
}

static float waveform(char shape, int phase, int n) {
    if (shape == 'a')
        return 2.0f * phase / n - 1;
    return phase < (shape == 'q' ? n / 2 : n / 8) ? 1 : -1;
}

int main(int argc, char **argv) {
    int bits = argc == 4 ? atoi(argv[1]) : 0;
    if (bits < 2 || bits > 9 || strlen(argv[2]) < 2) {
        fputs("usage: stockham_fft LOG2_SIZE square|saw|pulse CYCLES\n", stderr);
        return 2;
    }
    static Phasor signal[512];
    int n = 1 << bits;
    int cycles = atoi(argv[3]) & (n - 1);
    for (int i = 0; i < n; i++)
        signal[i].re = waveform(argv[2][1], i * cycles % n, n);
    transform(signal, n, -1);
    int pitch = 0;
    float loudest = 0;
    for (int k = 1; k < n / 2; k++) {
        float power = signal[k].re * signal[k].re + signal[k].im * signal[k].im;
        if (power > loudest) {
            loudest = power;
            pitch = k;
        }
    }
    transform(signal, n, 1);
    int wrong = 0;
    for (int i = 0; i < n; i++)
        wrong += fabsf(signal[i].re / n - waveform(argv[2][1], i * cycles % n, n)) > 1e-3f;
    printf("pitch %d, amplitude %.2f, %d samples lost\n", pitch, 2 * sqrtf(loudest) / n, wrong);
    return wrong != 0;
}
