/* Counts the numbers divisible by their digit sum, updating the sum as the count carries, and
   finds their longest run and gap. */
#include <stdio.h>
#include <stdlib.h>

static int digit_sum(int number, int base) {
    int sum = 0;
    for (; number > 0; number /= base)
        sum += number % base;
    return sum;
}

int main(int argc, char **argv) {
    if (argc != 3 || atoi(argv[1]) < 2 || atoi(argv[2]) < 1 || atoi(argv[2]) > 100000000) {
        fputs("usage: harshad_runs BASE LIMIT\n", stderr);
        return 2;
    }
    int base = atoi(argv[1]), limit = atoi(argv[2]);
    int sum = 0, count = 0;
    int run = 0, longest_run = 0;
    int gap = 0, longest_gap = 0;
    for (int number = 1; number <= limit; number++) {
        sum++;
        /* Each trailing zero was the highest digit a moment ago. */
        for (int rest = number; rest % base == 0; rest /= base)
            sum -= base - 1;
        if (number % sum == 0) {
            count++;
            gap = 0;
            /* Single digits always divide themselves, so they start no run. */
            if (number > base && ++run > longest_run)
                longest_run = run;
        } else {
            run = 0;
            if (++gap > longest_gap)
                longest_gap = gap;
        }
    }
    if (sum != digit_sum(limit, base))
        return 1;
    printf("%d Harshad numbers\n", count);
    printf("longest run %d, longest gap %d\n", longest_run, longest_gap);
    return 0;
}
