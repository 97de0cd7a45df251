/* Follows neutrons through a slab in which they scatter, are absorbed or cause fission, and
   balances the tally. */
#include <stdio.h>
#include <stdlib.h>

#define BANK_SIZE 128

typedef struct {
    float depth, cosine;
} Neutron;

static struct {
    int born, reflected, transmitted, absorbed;
} tally;

static Neutron bank[BANK_SIZE];
static int banked;

static float uniform(void) {
    static unsigned long state = 1;
    state = state * 19073486328125 & 0xffffffffffff;
    return (state >> 24) / 16777216.0f;
}

/* Von Neumann's method draws an exponential variate with comparisons alone. */
static float free_path(void) {
    for (int whole = 0;; whole++) {
        float first = uniform();
        float last = first;
        int length = 1;
        for (float next; (next = uniform()) < last; length++)
            last = next;
        if (length % 2)
            return whole + first;
    }
}

static void emit(float depth, float cosine) {
    if (banked < BANK_SIZE) {
        bank[banked++] = (Neutron){depth, cosine};
        tally.born++;
    }
}

static int *track(Neutron n, float thickness, float capture, float fission) {
    for (;;) {
        n.depth += n.cosine * free_path();
        if (n.depth < 0)
            return &tally.reflected;
        if (n.depth > thickness)
            return &tally.transmitted;
        float event = 100 * uniform();
        if (event < fission) {
            emit(n.depth, 2 * uniform() - 1);
            emit(n.depth, 2 * uniform() - 1);
        }
        if (event < fission + capture)
            return &tally.absorbed;
        n.cosine = 2 * uniform() - 1;
    }
}

int main(int argc, char **argv) {
    if (argc != 5) {
        fputs("usage: neutron_slab NEUTRONS THICKNESS CAPTURE_PERCENT FISSION_PERCENT\n", stderr);
        return 2;
    }
    float thickness = atof(argv[2]);
    float capture = atof(argv[3]);
    float fission = atof(argv[4]);
    for (int left = atoi(argv[1]); left > 0; left--) {
        emit(0, 1);
        while (banked > 0) {
            Neutron next = bank[--banked];
            ++*track(next, thickness, capture, fission);
        }
    }
    printf("%d reflected, %d transmitted, %d absorbed\n", tally.reflected, tally.transmitted, tally.absorbed);
    return tally.born != tally.reflected + tally.transmitted + tally.absorbed;
}
