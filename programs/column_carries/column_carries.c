/* Splits a four-digit total into two addends in every way and counts the carries, checking the
   carry-free splits against a product of digits. */
#include <stdio.h>
#include <stdlib.h>

/* A split has no carry when each digit of an addend is at most the total's. */
static int carry_free_splits(int total, int base) {
    int ways = 1;
    for (; total > 0; total /= base)
        ways *= total % base + 1;
    return ways;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: column_carries BASE TOTAL\n", stderr);
        return 2;
    }
    int base = atoi(argv[1]), total = atoi(argv[2]);
    if (base < 2 || base > 100 || total < 0 || total >= base * base * base * base) {
        fputs("the base is 2 to 100 and the total has at most four digits\n", stderr);
        return 2;
    }
    int carries = 0, carry_free = 0, full_ripples = 0;
    for (int left = 0; left <= total; left++) {
        int upper = left, lower = total - left;
        int from_first = upper % base + lower % base >= base;
        upper /= base;
        lower /= base;
        int from_second = upper % base + lower % base + from_first >= base;
        upper /= base;
        lower /= base;
        int from_third = upper % base + lower % base + from_second >= base;
        int count = from_first + from_second + from_third;
        carries += count;
        if (count == 0)
            carry_free++;
        else if (count == 3)
            full_ripples++;
    }
    if (carry_free != carry_free_splits(total, base))
        return 1;
    printf("%d carries in %d splits\n", carries, total + 1);
    printf("%d splits never carry, %d carry three times\n", carry_free, full_ripples);
    return 0;
}
