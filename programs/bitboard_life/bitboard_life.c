/* Runs a Life-like cellular automaton on a 64 by 24 torus with bit-sliced neighbour counts. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 24 };

static void add_plane(uint64_t *counter, uint64_t carry) {
    for (int bit = 0; bit < 4 && carry; bit++) {
        uint64_t next = counter[bit] & carry;
        counter[bit] ^= carry;
        carry = next;
    }
}

static uint64_t cells_with_count(const uint64_t *counter, const char *counts) {
    uint64_t any = 0;
    for (; *counts; counts++) {
        uint64_t equal = UINT64_MAX;
        for (int bit = 0; bit < 4; bit++)
            equal &= *counts >> bit & 1 ? counter[bit] : ~counter[bit];
        any |= equal;
    }
    return any;
}

static void step(const uint64_t *now, uint64_t *next, const char *birth, const char *survival) {
    for (int y = 0; y < ROWS; y++) {
        uint64_t counter[4] = {0};
        for (int dy = -1; dy <= 1; dy++) {
            uint64_t row = now[(y + dy + ROWS) % ROWS];
            add_plane(counter, row << 1 | row >> 63);
            add_plane(counter, row >> 1 | row << 63);
            if (dy)
                add_plane(counter, row);
        }
        next[y] = (~now[y] & cells_with_count(counter, birth)) | (now[y] & cells_with_count(counter, survival));
    }
}

static int population(const uint64_t *board) {
    int alive = 0;
    for (int y = 0; y < ROWS; y++)
        for (uint64_t row = board[y]; row; row &= row - 1)
            alive++;
    return alive;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: bitboard_life BIRTH_COUNTS SURVIVAL_COUNTS GENERATIONS\n", stderr);
        return 2;
    }
    uint64_t boards[2][ROWS], soup = 0x243f6a8885a308d3;
    for (int y = 0; y < ROWS; y++) {
        soup = (soup ^ soup >> 27) * 0x2545f4914f6cdd1d;
        boards[0][y] = soup;
    }
    int first = population(boards[0]), generations = abs(atoi(argv[3]));
    for (int g = 0; g < generations; g++)
        step(boards[g % 2], boards[1 - g % 2], argv[1], argv[2]);
    printf("population %d -> %d\n", first, population(boards[generations % 2]));
    return 0;
}
