/* Simulates arrivals until a birthday is shared and until every day is taken, beside the exact
   expectations. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t weyl;

static unsigned random_day(unsigned days) {
    uint64_t z = weyl += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 32) * 0xd6e8feb86659fd93;
    return (unsigned)((z >> 32) * days >> 32);
}

static int until_shared(unsigned days) {
    unsigned short seen[513];
    for (int people = 0;; people++) {
        seen[people] = random_day(days);
        for (int earlier = 0; earlier < people; earlier++)
            if (seen[earlier] == seen[people])
                return people + 1;
    }
}

static int until_covered(unsigned days) {
    uint32_t taken[16];
    int people = 0;
    memset(taken, 0, sizeof taken);
    for (unsigned missing = days; missing > 0; people++) {
        unsigned day = random_day(days);
        missing -= !(taken[day / 32] >> day % 32 & 1);
        taken[day / 32] |= UINT32_C(1) << day % 32;
    }
    return people;
}

static void report(const char *event, int (*trial)(unsigned), unsigned days, int trials, double exact) {
    long total = 0;
    double squares = 0;
    int longest = 0;
    for (int i = 0; i < trials; i++) {
        int people = trial(days);
        total += people;
        squares += (people - exact) * (people - exact);
        if (people > longest)
            longest = people;
    }
    printf("%s after %.2f (exact %.2f), at worst %d, ", event, (double)total / trials, exact, longest);
    printf("variance %.1f\n", squares / trials);
}

int main(int argc, char **argv) {
    int days = argc == 4 ? atoi(argv[1]) : 0;
    if (days < 1 || days > 512) {
        fputs("usage: birthday_trials DAYS COVER_TRIALS SHARE_TRIALS\n", stderr);
        return 2;
    }
    double all_distinct = 1;
    double shared = 1;
    double covered = 0;
    for (int k = days; k > 0; k--) {
        all_distinct *= (double)k / days;
        shared += all_distinct;
        covered += (double)days / k;
    }
    report("shared", until_shared, days, atoi(argv[3]), shared);
    report("covered", until_covered, days, atoi(argv[2]), covered);
    return 0;
}
