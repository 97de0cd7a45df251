/* Adds and removes names in a Bloom filter of four-bit counters and measures its false
 * positives. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static uint8_t nibbles[2048];
static unsigned counters, hashes;

static void make_name(unsigned number, char *name) {
    static const char consonants[] = "bdfgklmnprst", vowels[] = "aeiou";
    for (number += 60; number; number /= 60) {
        *name++ = consonants[number % 12];
        *name++ = vowels[number / 12 % 5];
    }
    *name = '\0';
}

static uint64_t fnv1a(const char *name) {
    uint64_t hash = 0xcbf29ce484222325;
    while (*name)
        hash = (hash ^ (uint8_t)*name++) * 0x100000001b3;
    return hash ^ hash >> 29;
}

/* Adds change to each of the name's counters, unless saturated; returns whether all were set. */
static int touch(unsigned number, int change) {
    char name[16];
    make_name(number, name);
    uint64_t hash = fnv1a(name);
    uint32_t position = hash, stride = hash >> 32 | 1;
    int present = 1;
    for (unsigned k = 0; k < hashes; k++, position += stride) {
        unsigned index = position % counters, shift = index % 2 * 4;
        int value = nibbles[index / 2] >> shift & 15;
        present &= value > 0;
        if (change && value < 15)
            nibbles[index / 2] += change * (1 << shift);
    }
    return present;
}

static int count_present(int from, int to, int step) {
    int present = 0;
    for (int number = from; number < to; number += step)
        present += touch(number, 0);
    return present;
}

int main(int argc, char **argv) {
    if (argc != 4 || (counters = atoi(argv[3])) - 1 >= 4096) {
        fputs("usage: counting_bloom_filter NAMES HASHES COUNTERS\n", stderr);
        return 2;
    }
    int names = atoi(argv[1]);
    hashes = atoi(argv[2]);
    for (int i = 0; i < names; i++)
        touch(i, 1);
    int before = count_present(names, names + 500, 1);
    for (int i = 0; i < names; i += 2)
        touch(i, -1);
    int after = count_present(names, names + 500, 1);
    printf("false positives in 500: %d, then %d after removing half\n", before, after);
    return count_present(1, names, 2) != names / 2;
}
