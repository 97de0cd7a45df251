/* Synthesises telephone keypad tones in noise and decodes them with a bank of Goertzel
   filters. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char keypad[] = "123A456B789C*0#D";
static const int hertz[8] = {697, 770, 852, 941, 1209, 1336, 1477, 1633};
static float coefficient[8];

static void add_tone(float *frame, int length, int tone) {
    float before = 0;
    float now = sqrtf(1 - coefficient[tone] * coefficient[tone] / 4);
    for (int t = 0; t < length; t++) {
        float after = coefficient[tone] * now - before;
        frame[t] += now;
        before = now;
        now = after;
    }
}

static void fill_with_noise(float *frame, int length, float level) {
    static unsigned state = 8000;
    for (int t = 0; t < length; t++) {
        state = state * 1597334677u + 12345;
        frame[t] = level * ((state >> 22) / 1024.0f - 0.5f);
    }
}

static void measure(const float *frame, int length, float *power) {
    float near[8] = {0}, far[8] = {0};
    for (int t = 0; t < length; t++) {
        for (int tone = 0; tone < 8; tone++) {
            float next = frame[t] + coefficient[tone] * near[tone] - far[tone];
            far[tone] = near[tone];
            near[tone] = next;
        }
    }
    for (int tone = 0; tone < 8; tone++)
        power[tone] = near[tone] * (near[tone] - coefficient[tone] * far[tone]) + far[tone] * far[tone];
}

static int strongest_of_four(const float *power) {
    int best = 0;
    for (int i = 1; i < 4; i++)
        if (power[i] > power[best])
            best = i;
    return best;
}

int main(int argc, char **argv) {
    int length = argc == 4 ? atoi(argv[2]) : 0;
    if (length < 1 || length > 400 || argv[1][strspn(argv[1], keypad)] != '\0') {
        fputs("usage: goertzel_dialler KEYS FRAME_LENGTH NOISE\n", stderr);
        return 2;
    }
    for (int tone = 0; tone < 8; tone++)
        coefficient[tone] = (float)(2 * cos(6.283185307179586 * hertz[tone] / 8000));
    int errors = 0;
    fputs("heard ", stdout);
    for (const char *key = argv[1]; *key; key++) {
        float frame[400], power[8];
        int index = (int)(strchr(keypad, *key) - keypad);
        fill_with_noise(frame, length, strtof(argv[3], NULL));
        add_tone(frame, length, index / 4);
        add_tone(frame, length, 4 + index % 4);
        measure(frame, length, power);
        char heard = keypad[4 * strongest_of_four(power) + strongest_of_four(power + 4)];
        errors += heard != *key;
        putchar(heard);
    }
    printf(", %d errors\n", errors);
    return errors != 0;
}
