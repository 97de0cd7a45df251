/* Compresses self-similar data with sliding-window LZSS and checks the decompressed copy. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned char byte;

static int longest_match(const byte *data, int at, int size, int window, int *distance) {
    int best = 0;
    for (int back = 1; back <= window && back <= at; back++) {
        int run = 0;
        while (at + run < size && run < 255 && data[at + run] == data[at + run - back])
            run++;
        if (run > best) {
            best = run;
            *distance = back;
        }
    }
    return best;
}

static int pack(const byte *data, int size, int window, byte *out) {
    int written = 0, flags = 0;
    for (int at = 0, token = 0; at < size; token++) {
        if (token % 8 == 0) {
            flags = written++;
            out[flags] = 0;
        }
        int distance = 0, run = longest_match(data, at, size, window, &distance);
        if (run < 3) {
            out[written++] = data[at++];
            continue;
        }
        out[flags] |= 1 << token % 8;
        out[written++] = distance;
        out[written++] = run;
        at += run;
    }
    return written;
}

static void unpack(const byte *in, const byte *end, byte *out) {
    for (unsigned flags = 1; in < end; flags >>= 1) {
        if (flags == 1)
            flags = 256 | *in++;
        if (flags & 1) {
            for (int left = in[1]; left > 0; left--, out++)
                *out = out[-in[0]];
            in += 2;
        } else {
            *out++ = *in++;
        }
    }
}

int main(int argc, char **argv) {
    byte data[1600], packed[1808], copy[1600];
    int size = argc == 4 ? atoi(argv[1]) : 0;
    if (size < 1 || size > 1600 || atoi(argv[2]) > 255) {
        fputs("usage: lzss_window SIZE WINDOW NOVELTY_PERCENT\n", stderr);
        return 2;
    }
    unsigned noise = 17, novelty = atoi(argv[3]);
    for (int i = 0; i < size; i++) {
        noise = noise * 2891336453u + 1;
        data[i] = i < 24 || (noise >> 8) % 100 < novelty ? noise >> 27 : data[i - 11 - i / 100 % 13];
    }
    int written = pack(data, size, atoi(argv[2]), packed);
    unpack(packed, packed + written, copy);
    int intact = memcmp(data, copy, size) == 0;
    printf("%d -> %d bytes, %s\n", size, written, intact ? "intact" : "corrupt");
    return !intact;
}
