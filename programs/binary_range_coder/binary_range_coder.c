/* Codes bytes with an adaptive binary arithmetic coder and decodes them again. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    uint32_t low, high, window;
    uint16_t chance_of_one[256];
    uint8_t *cursor;
    int rate, decoding;
} Coder;

static void start(Coder *c, uint8_t *stream, int rate, int decoding) {
    *c = (Coder){.high = UINT32_MAX, .cursor = stream, .rate = rate, .decoding = decoding};
    for (int i = 0; i < 256; i++)
        c->chance_of_one[i] = 2048;
    for (int i = 0; decoding && i < 4; i++)
        c->window = c->window << 8 | *c->cursor++;
}

static int code_bit(Coder *c, uint16_t *chance, int bit) {
    uint32_t middle = c->low + (uint64_t)(c->high - c->low) * *chance / 4096;
    if (c->decoding)
        bit = c->window <= middle;
    if (bit) {
        c->high = middle;
        *chance += (4096 - *chance) >> c->rate;
    } else {
        c->low = middle + 1;
        *chance -= *chance >> c->rate;
    }
    while ((c->low ^ c->high) >> 24 == 0) {
        if (c->decoding)
            c->window = c->window << 8 | *c->cursor++;
        else
            *c->cursor++ = c->low >> 24;
        c->low <<= 8;
        c->high = c->high << 8 | 255;
    }
    return bit;
}

static int code_byte(Coder *c, int byte) {
    int context = 1;
    for (int shift = 7; shift >= 0; shift--)
        context = context * 2 + code_bit(c, &c->chance_of_one[context], byte >> shift & 1);
    return context - 256;
}

static int sample(const char *shape, int i) {
    if (shape[0] == 'r')
        return i / 9 % 256;
    return shape[1] == 'p' ? (i % 13 ? 0 : i % 251) : i * i % 61;
}

int main(int argc, char **argv) {
    static uint8_t stream[4096];
    int length = argc == 4 ? atoi(argv[1]) : 0, rate = argc == 4 ? atoi(argv[3]) : 0;
    if (length < 1 || length > 1000 || rate < 3 || rate > 7) {
        fputs("usage: binary_range_coder LENGTH ramp|sparse|squares RATE(3-7)\n", stderr);
        return 2;
    }
    Coder coder;
    start(&coder, stream, rate, 0);
    for (int i = 0; i < length; i++)
        code_byte(&coder, sample(argv[2], i));
    for (int shift = 24; shift >= 0; shift -= 8)
        *coder.cursor++ = coder.low >> shift;
    long size = coder.cursor - stream;
    start(&coder, stream, rate, 1);
    for (int i = 0; i < length; i++)
        if (code_byte(&coder, 0) != sample(argv[2], i))
            return 1;
    printf("%d bytes coded in %ld and recovered\n", length, size);
    return 0;
}
