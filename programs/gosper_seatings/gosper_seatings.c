/* Steps through the ways to fill K of N seats round a table by Gosper's hack, and sorts them by
   who has a neighbour. */
#include <stdio.h>
#include <stdlib.h>

/* The next larger word with the same number of set bits. */
static unsigned next_subset(unsigned subset) {
    unsigned lowest = subset & -subset;
    unsigned rippled = subset + lowest;
    return rippled | ((subset ^ rippled) >> 2) / lowest;
}

static unsigned binomial(int n, int k) {
    unsigned long ways = 1;
    for (int i = 1; i <= k; i++)
        ways = ways * (unsigned long)(n - k + i) / (unsigned long)i;
    return (unsigned)ways;
}

int main(int argc, char **argv) {
    int seats = argc == 3 ? atoi(argv[1]) : 0;
    int guests = argc == 3 ? atoi(argv[2]) : 0;
    if (guests < 1 || guests >= seats || seats > 30) {
        fputs("usage: gosper_seatings SEATS GUESTS\n", stderr);
        return 2;
    }
    unsigned table = (1u << seats) - 1;
    unsigned seatings = 0, all_alone = 0, none_alone = 0, with_trio = 0;
    for (unsigned taken = (1u << guests) - 1; taken <= table; taken = next_subset(taken)) {
        unsigned on_left = (taken << 1 | taken >> (seats - 1)) & table;
        unsigned on_right = taken >> 1 | (taken & 1) << (seats - 1);
        unsigned in_company = taken & (on_left | on_right);
        seatings++;
        if (in_company == 0)
            all_alone++;
        else if (in_company == taken)
            none_alone++;
        if (taken & on_left & on_right)
            with_trio++;
    }
    if (seatings != binomial(seats, guests))
        return 1;
    printf("%u seatings, %u with three in a row\n", seatings, with_trio);
    printf("everyone is alone in %u, nobody in %u\n", all_alone, none_alone);
    return 0;
}
