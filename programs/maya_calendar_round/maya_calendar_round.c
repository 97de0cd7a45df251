/* Turns the Maya ritual and solar calendars together from the creation date until they show a
   given date. */
#include <stdio.h>
#include <stdlib.h>

enum { ROUND_DAYS = 18980, SHORT_MONTH = 18, AJAW = 19 };

struct date {
    int number, sign; /* The ritual calendar: 1 to 13, and 0 to 19. */
    int day, month;   /* The solar one: eighteen months of 20 days and one of 5. */
};

static void advance(struct date *date) {
    date->number = date->number == 13 ? 1 : date->number + 1;
    date->sign = date->sign == AJAW ? 0 : date->sign + 1;
    date->day++;
    if (date->month == SHORT_MONTH && date->day == 5) {
        date->day = 0;
        date->month = 0;
    } else if (date->day == 20) {
        date->day = 0;
        date->month++;
    }
}

int main(int argc, char **argv) {
    if (argc != 5) {
        fputs("usage: maya_calendar_round NUMBER SIGN DAY MONTH\n", stderr);
        return 2;
    }
    const struct date wanted = {atoi(argv[1]), atoi(argv[2]), atoi(argv[3]), atoi(argv[4])};
    struct date today = {4, AJAW, 8, 17};
    int elapsed = 0, ritual_matches = 0, solar_matches = 0, found = 0;
    while (!found && elapsed < ROUND_DAYS) {
        advance(&today);
        elapsed++;
        int ritual = today.number == wanted.number && today.sign == wanted.sign;
        int solar = today.day == wanted.day && today.month == wanted.month;
        ritual_matches += ritual;
        solar_matches += solar;
        found = ritual && solar;
    }
    if (found)
        printf("long count 0.%d.%d.%d.%d\n", elapsed / 7200, elapsed / 360 % 20, elapsed / 20 % 18, elapsed % 20);
    else
        puts("the two dates never coincide");
    printf("%d ritual and %d solar matches\n", ritual_matches, solar_matches);
    return 0;
}
