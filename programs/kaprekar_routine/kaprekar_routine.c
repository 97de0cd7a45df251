/* Iterates Kaprekar's digit-sorting map from a range of starts and finds each orbit's cycle by
   Brent's method. */
#include <stdio.h>
#include <stdlib.h>

static int width;
static int base;

static long next_value(long value) {
    int tally[16] = {0};
    for (int i = 0; i < width; i++) {
        tally[value % base]++;
        value /= base;
    }
    long high = 0;
    long low = 0;
    for (int digit = base - 1; digit >= 0; digit--)
        for (int k = 0; k < tally[digit]; k++)
            high = high * base + digit;
    for (int digit = 0; digit < base; digit++)
        for (int k = 0; k < tally[digit]; k++)
            low = low * base + digit;
    return high - low;
}

static int cycle_length(long start, long *member) {
    long anchor = start;
    long runner = next_value(start);
    int length = 1;
    for (int power = 1; anchor != runner; length++) {
        if (length == power) {
            anchor = runner;
            power *= 2;
            length = 0;
        }
        runner = next_value(runner);
    }
    *member = anchor;
    return length;
}

static int tail_length(long start, int cycle) {
    long ahead = start;
    int steps = 0;
    while (cycle-- > 0)
        ahead = next_value(ahead);
    for (; start != ahead; steps++) {
        start = next_value(start);
        ahead = next_value(ahead);
    }
    return steps;
}

int main(int argc, char **argv) {
    if (argc != 5) {
        fputs("usage: kaprekar_routine WIDTH BASE FIRST COUNT\n", stderr);
        return 1;
    }
    width = atoi(argv[1]);
    base = atoi(argv[2]);
    long first = atol(argv[3]);
    int count = atoi(argv[4]);
    if (width < 1 || width > 15 || base < 2 || base > 16 || first < 0)
        return 1;
    int longest = 0;
    int approach = 0;
    long largest = 0;
    for (int i = 0; i < count; i++) {
        long member;
        int length = cycle_length(first + 37L * i, &member);
        approach += tail_length(first + 37L * i, length);
        if (length > longest)
            longest = length;
        for (int k = 0; k < length; k++) {
            if (member > largest)
                largest = member;
            member = next_value(member);
        }
    }
    printf("longest cycle %d, largest value on a cycle %ld\n", longest, largest);
    printf("%d steps before reaching the cycles\n", approach);
    return 0;
}
