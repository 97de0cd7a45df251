/* Counts in binary-coded decimal, Gray code, Zeckendorf form and balanced ternary, decoding
   each counter as it goes. */
#include <stdio.h>
#include <stdlib.h>

struct counters {
    unsigned decimal, gray, zeckendorf;
    signed char ternary[16];
};

static void tick(struct counters *c, int count) {
    c->decimal++;
    for (int shift = 0; (c->decimal >> shift & 15) == 10; shift += 4)
        c->decimal += 6u << shift;
    c->gray ^= count % 2 ? (c->gray & -c->gray) << 1 : 1;
    c->zeckendorf++;
    while (c->zeckendorf & c->zeckendorf >> 1) {
        unsigned pairs = c->zeckendorf & c->zeckendorf >> 1;
        c->zeckendorf += pairs & -pairs;
    }
    signed char *trit = c->ternary;
    while (*trit == 1)
        *trit++ = -1;
    ++*trit;
}

static int from_decimal(unsigned code) {
    return code ? 10 * from_decimal(code >> 4) + (int)(code & 15) : 0;
}

static int from_gray(unsigned code) {
    unsigned value = 0;
    for (; code; code >>= 1)
        value ^= code;
    return (int)value;
}

static int from_zeckendorf(unsigned code) {
    int value = 0;
    for (int weight = 1, lower = 1; code; code >>= 1) {
        if (code & 1)
            value += weight;
        weight += lower;
        lower = weight - lower;
    }
    return value;
}

static int from_ternary(const signed char *trits) {
    int value = 0;
    for (int i = 15; i >= 0; i--)
        value = 3 * value + trits[i];
    return value;
}

int main(int argc, char **argv) {
    int limit = argc == 3 ? atoi(argv[1]) : 0;
    int interval = argc == 3 ? atoi(argv[2]) : 0;
    if (limit < 1 || limit > 1000000 || interval < 1) {
        fputs("usage: counter_codes LIMIT CHECK_INTERVAL\n", stderr);
        return 2;
    }
    struct counters c = {0};
    int faults = 0;
    for (int count = 1; count <= limit; count++) {
        tick(&c, count - 1);
        if (count % interval != 0)
            continue;
        faults += from_decimal(c.decimal) != count;
        faults += from_gray(c.gray) != count;
        faults += from_zeckendorf(c.zeckendorf) != count;
        faults += from_ternary(c.ternary) != count;
    }
    printf("decimal %x, Gray %x, Zeckendorf %x, %d faults\n", c.decimal, c.gray, c.zeckendorf, faults);
    return faults != 0;
}
