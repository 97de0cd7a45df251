/* Ticks a calendar clock forward with carries through minutes, hours, days and months, then
   winds it back. */
#include <stdio.h>
#include <stdlib.h>

struct moment {
    int year, month, day, hour, minute, weekday;
};

static int month_length(const struct moment *m) {
    static const char lengths[12] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    int leap = m->year % 4 == 0 && (m->year % 100 != 0 || m->year % 400 == 0);
    return lengths[m->month - 1] + (m->month == 2 && leap);
}

static void next_day(struct moment *m) {
    m->weekday = (m->weekday + 1) % 7;
    if (++m->day <= month_length(m))
        return;
    m->day = 1;
    if (++m->month > 12) {
        m->month = 1;
        m->year++;
    }
}

static void previous_day(struct moment *m) {
    m->weekday = (m->weekday + 6) % 7;
    if (--m->day > 0)
        return;
    if (--m->month == 0) {
        m->month = 12;
        m->year--;
    }
    m->day = month_length(m);
}

static void forward(struct moment *m, int minutes) {
    for (m->minute += minutes; m->minute >= 60; m->minute -= 60) {
        if (++m->hour == 24) {
            m->hour = 0;
            next_day(m);
        }
    }
}

static void backward(struct moment *m, int minutes) {
    for (m->minute -= minutes; m->minute < 0; m->minute += 60) {
        if (m->hour-- == 0) {
            m->hour = 23;
            previous_day(m);
        }
    }
}

int main(int argc, char **argv) {
    if (argc != 4 || atoi(argv[1]) < 1 || atoi(argv[3]) < 1) {
        fputs("usage: mixed_radix_clock YEAR TICKS MINUTES_PER_TICK\n", stderr);
        return 2;
    }
    int past = atoi(argv[1]) - 1;
    int ticks = atoi(argv[2]);
    int stride = atoi(argv[3]);
    struct moment m = {past + 1, 1, 1, 0, 0, (1 + past + past / 4 - past / 100 + past / 400) % 7};
    int unlucky = 0;
    int working = 0;
    for (int i = 0; i < ticks; i++) {
        forward(&m, stride);
        unlucky += m.day == 13 && m.weekday == 5;
        working += m.weekday >= 1 && m.weekday <= 5 && m.hour >= 9 && m.hour < 17;
    }
    printf("%d-%02d-%02d %02d:%02d, %d ticks on a Friday 13th\n", m.year, m.month, m.day, m.hour, m.minute, unlucky);
    printf("%d ticks in office hours\n", working);
    for (int i = 0; i < ticks; i++) {
        unlucky -= m.day == 13 && m.weekday == 5;
        backward(&m, stride);
    }
    if (unlucky != 0)
        return 1;
    return m.year != past + 1 || m.month != 1 || m.day != 1 || m.hour != 0 || m.minute != 0;
}
