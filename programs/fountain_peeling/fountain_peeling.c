/* Sends a message as random XOR combinations over a lossy channel and recovers it by peeling. */
#include <stdio.h>
#include <stdlib.h>

enum { BLOCKS = 256, PACKETS = 1024, MAX_DEGREE = 12 };
struct packet {
    unsigned short payload;
    unsigned char degree, members[MAX_DEGREE];
};
static struct packet pending[PACKETS];
static unsigned short recovered[BLOCKS];
static char known[BLOCKS];
static int waiting, solved;

static unsigned uniform(unsigned bound) {
    static unsigned long long state = 2002;
    state = state * 0xda942042e4dd58b5ULL + 1;
    return (state >> 32) * bound >> 32;
}

static unsigned short source_block(unsigned index) {
    return index * index * 40503 + 7;
}

/* Degrees follow a truncated soliton distribution, with extra packets of degree one. */
static struct packet make_packet(int blocks) {
    unsigned degree = uniform(16) ? 1 + 1000 / (1 + uniform(1000)) : 1;
    struct packet p = {.degree = degree < MAX_DEGREE ? degree : MAX_DEGREE};
    for (int i = 0; i < p.degree; i++) {
        p.members[i] = uniform(blocks);
        p.payload ^= source_block(p.members[i]);
    }
    return p;
}

static void strip_known(struct packet *p) {
    for (int i = p->degree - 1; i >= 0; i--)
        if (known[p->members[i]]) {
            p->payload ^= recovered[p->members[i]];
            p->members[i] = p->members[--p->degree];
        }
}

static void peel(void) {
    for (int i = waiting - 1; i >= 0; i--) {
        strip_known(&pending[i]);
        struct packet p = pending[i];
        if (p.degree > 1)
            continue;
        pending[i] = pending[--waiting];
        if (p.degree == 1) {
            recovered[p.members[0]] = p.payload;
            known[p.members[0]] = 1;
            solved++;
            i = waiting;
        }
    }
}

int main(int argc, char **argv) {
    int blocks = argc == 3 ? atoi(argv[1]) : 0, sent = 0, received = 0;
    unsigned loss = argc == 3 ? atoi(argv[2]) : 0;
    if (blocks < 1 || blocks > BLOCKS || loss > 99) {
        fputs("usage: fountain_peeling BLOCKS LOSS_PERCENT\n", stderr);
        return 2;
    }
    for (; solved < blocks && waiting < PACKETS; sent++) {
        struct packet p = make_packet(blocks);
        if (uniform(100) < loss)
            continue;
        received++;
        strip_known(&p);
        pending[waiting++] = p;
        if (p.degree == 1)
            peel();
    }
    for (int i = 0; i < blocks; i++)
        if (recovered[i] != source_block(i))
            return 1;
    printf("%d blocks recovered from %d of %d packets\n", blocks, received, sent);
    return 0;
}
