/* Numbers each day from 2001 by its ISO week, and counts the working days of a rota that repeats
   every few weeks. */
#include <stdio.h>
#include <stdlib.h>

static int year_length(int year) {
    if (year % 4 != 0)
        return 365;
    return year % 100 == 0 && year % 400 != 0 ? 365 : 366;
}

int main(int argc, char **argv) {
    if (argc != 4 || atoi(argv[2]) < 1) {
        fputs("usage: iso_week_walk DAYS ROTA_WEEKS DAYS_PER_WEEK\n", stderr);
        return 2;
    }
    int days = atoi(argv[1]), rota_weeks = atoi(argv[2]), days_per_week = atoi(argv[3]);
    /* 1 January 2001 was the Monday of week 1. */
    int year = 2001, length = 365, ordinal = 1;
    int week_year = 2001, week = 1, weekday = 1;
    int worked = 0, long_years = 0, borrowed = 0;
    for (int day = 0; day < days; day++) {
        /* The last week of each turn of the rota is free. */
        if (weekday <= days_per_week && week % rota_weeks != 0)
            worked++;
        if (week_year != year)
            borrowed++;
        else if (7 * week > ordinal - weekday + 10 || 7 * week <= ordinal - weekday + 3)
            return 1;
        if (++ordinal > length) {
            ordinal = 1;
            length = year_length(++year);
        }
        if (++weekday <= 7)
            continue;
        weekday = 1;
        /* A week belongs to the year that holds its Thursday. */
        int thursday_year = ordinal + 3 > length ? year + 1 : year;
        if (thursday_year == week_year) {
            week++;
        } else {
            long_years += week == 53;
            week_year = thursday_year;
            week = 1;
        }
    }
    printf("ends on %d-W%02d-%d after %d working days\n", week_year, week, weekday, worked);
    printf("%d years of 53 weeks, %d days in another year's week\n", long_years, borrowed);
    return 0;
}
