/* Keeps a sliding window of keys in a Robin Hood hash table with backward-shift deletion. */
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    unsigned short key, probes; /* No probes means an empty slot. */
} Slot;

static Slot *slots;
static unsigned capacity;

static unsigned home(unsigned key) {
    key *= 0x85ebca6bu;
    key ^= key >> 13;
    return (key * 0xc2b2ae35u >> 16) % capacity;
}

static void insert(unsigned key) {
    Slot moving = {key, 1};
    for (unsigned i = home(key); moving.probes; i = (i + 1) % capacity) {
        if (slots[i].probes < moving.probes) {
            Slot evicted = slots[i];
            slots[i] = moving;
            moving = evicted;
        }
        moving.probes += moving.probes != 0;
    }
}

static int locate(unsigned key) {
    for (unsigned i = home(key), probes = 1; slots[i].probes >= probes; i = (i + 1) % capacity, probes++)
        if (slots[i].key == key)
            return i;
    return -1;
}

static void erase(unsigned hole) {
    for (unsigned next; slots[next = (hole + 1) % capacity].probes > 1; hole = next) {
        slots[hole] = slots[next];
        slots[hole].probes--;
    }
    slots[hole].probes = 0;
}

/* Every key must sit as far from its home as its probe count says. */
static int consistent(void) {
    for (unsigned i = 0; i < capacity; i++)
        if (slots[i].probes && (home(slots[i].key) + slots[i].probes - 1) % capacity != i)
            return 0;
    return 1;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: robin_hood_table SLOTS WINDOW KEYS\n", stderr);
        return 2;
    }
    capacity = atoi(argv[1]);
    unsigned window = atoi(argv[2]), keys = atoi(argv[3]), stored = 0, probes = 0;
    if (window + 2 > capacity || keys > 65535 || !(slots = calloc(capacity, sizeof *slots)))
        return 2;
    for (unsigned key = 0; key < keys; key++) {
        if (locate(key) >= 0 || (key % 128 == 0 && !consistent()))
            return 1;
        insert(key);
        if (key >= window) {
            int oldest = locate(key - window);
            if (oldest < 0)
                return 1;
            erase(oldest);
        }
    }
    for (unsigned i = 0; i < capacity; i++) {
        stored += slots[i].probes > 0;
        probes += slots[i].probes;
    }
    printf("%u keys stored, %u probes to find them all\n", stored, probes);
    free(slots);
    return 0;
}
