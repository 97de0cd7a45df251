/* Finds the remainder of a long decimal string, made by repeating a pattern, from both ends. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char digits[16384];

static long from_left(long divisor) {
    long rest = 0;
    for (const char *p = digits; *p; p++)
        rest = (rest * 10 + (*p - '0')) % divisor;
    return rest;
}

static long from_right(int length, long divisor) {
    long rest = 0;
    long place = 1;
    for (int i = length - 1; i >= 0; i--) {
        rest = (rest + place * (digits[i] - '0')) % divisor;
        place = place * 10 % divisor;
    }
    return rest;
}

int main(int argc, char **argv) {
    if (argc != 4 || atoi(argv[3]) < 1) {
        fputs("usage: long_remainder DIGITS REPEATS DIVISOR\n", stderr);
        return 2;
    }
    int width = (int)strlen(argv[1]);
    long length = (long)width * atoi(argv[2]);
    long divisor = atoi(argv[3]);
    if (length < 1 || length >= (long)sizeof digits) {
        fputs("the number must have 1 to 16383 digits\n", stderr);
        return 2;
    }
    for (int i = 0; i < length; i++)
        digits[i] = argv[1][i % width];
    long rest = from_left(divisor);
    printf("%ld digits, remainder %ld\n", length, rest);
    return rest != from_right((int)length, divisor);
}
