/* Counts the months in which a given day falls on a given weekday, and checks each weekday
   against Zeller's congruence. */
#include <stdio.h>
#include <stdlib.h>

static int month_length(int year, int month) {
    if (month == 2)
        return 28 + (year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
    return month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31;
}

/* Sunday is 0. January and February count as the end of the year before. */
static int zeller(int year, int month, int day) {
    if (month < 3) {
        month += 12;
        year--;
    }
    return (day + 13 * (month + 1) / 5 + year + year / 4 - year / 100 + year / 400 + 6) % 7;
}

int main(int argc, char **argv) {
    int day = argc == 4 ? atoi(argv[1]) : 0;
    if (day < 1 || day > 31 || atoi(argv[3]) > 9999) {
        fputs("usage: friday_thirteenths DAY WEEKDAY YEARS\n", stderr);
        return 2;
    }
    int wanted = atoi(argv[2]), years = atoi(argv[3]);
    int weekday = 1; /* 1 January of year 1 was a Monday. */
    int year = 1, month = 1;
    int hits = 0, wait = 0, longest_wait = 0;
    while (year <= years) {
        int length = month_length(year, month);
        if (weekday != zeller(year, month, 1))
            return 1;
        wait++;
        if (day <= length && (weekday + day - 1) % 7 == wanted) {
            hits++;
            if (wait > longest_wait)
                longest_wait = wait;
            wait = 0;
        }
        weekday += length - 28;
        if (weekday >= 7)
            weekday -= 7;
        if (++month > 12) {
            month = 1;
            year++;
        }
    }
    printf("%d such months, at most %d months apart\n", hits, longest_wait);
    return 0;
}
