/* Dates Easter by the Gregorian or the Julian epact for a span of years, and counts the early
   ones. */
#include <stdio.h>
#include <stdlib.h>

/* Dates are days of March, so 32 is 1 April. */
static int gregorian_full_moon(int year, int golden) {
    int century = year / 100 + 1;
    int dropped_leap_days = 3 * century / 4 - 12;
    int lunar_correction = (8 * century + 5) / 25 - 5;
    int epact = (11 * golden + 20 + lunar_correction - dropped_leap_days) % 30;
    if (epact < 0)
        epact += 30;
    if (epact == 24 || (epact == 25 && golden > 11))
        epact++;
    return epact > 23 ? 74 - epact : 44 - epact;
}

static int julian_full_moon(int golden) {
    return 21 + (19 * (golden - 1) + 15) % 30;
}

int main(int argc, char **argv) {
    if (argc != 4 || atoi(argv[2]) < 1 || atoi(argv[2]) > 99999 || atoi(argv[3]) > 99999) {
        fputs("usage: easter_dates g|j FIRST_YEAR LAST_YEAR\n", stderr);
        return 2;
    }
    int gregorian = argv[1][0] == 'g';
    int first = atoi(argv[2]), last = atoi(argv[3]);
    int golden = first % 19 + 1;
    int in_march = 0, earliest_possible = 0, easter = 0;
    for (int year = first; year <= last; year++) {
        int shift = year + year / 4;
        int full_moon;
        if (gregorian) {
            shift += year / 400 - year / 100 + 2;
            full_moon = gregorian_full_moon(year, golden);
        } else {
            full_moon = julian_full_moon(golden);
        }
        easter = full_moon + 7 - (shift + full_moon) % 7;
        if (easter < 22 || easter > 56)
            return 1;
        in_march += easter <= 31;
        earliest_possible += easter == 22;
        golden = golden == 19 ? 1 : golden + 1;
    }
    printf("%d in March, %d of them on the 22nd\n", in_march, earliest_possible);
    printf("the last is on %d %s\n", easter > 31 ? easter - 31 : easter, easter > 31 ? "April" : "March");
    return 0;
}
