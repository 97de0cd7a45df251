/* Counts the swaps of digits that the Luhn check misses, over every valid four-digit code in an
   even base. */
#include <stdio.h>
#include <stdlib.h>

/* The digit sum of twice a digit. */
static int doubled(int digit, int base) {
    digit *= 2;
    return digit >= base ? digit - base + 1 : digit;
}

static int luhn(int first, int second, int third, int check, int base) {
    return (doubled(first, base) + second + doubled(third, base) + check) % base;
}

int main(int argc, char **argv) {
    int base = argc == 3 ? atoi(argv[1]) : 0;
    if (base < 2 || base > 200 || base % 2 || atoi(argv[2]) < 0 || atoi(argv[2]) >= base) {
        fputs("usage: luhn_blind_spots EVEN_BASE RESIDUE\n", stderr);
        return 2;
    }
    int residue = atoi(argv[2]);
    int adjacent_missed = 0, jumps_missed = 0;
    int first = 0, second = 0, third = 0;
    while (first < base) {
        int check = residue - luhn(first, second, third, 0, base);
        if (check < 0)
            check += base;
        if (first != second && luhn(second, first, third, check, base) == residue)
            adjacent_missed++;
        if (second != third && luhn(first, third, second, check, base) == residue)
            adjacent_missed++;
        if (third != check && luhn(first, second, check, third, base) == residue)
            adjacent_missed++;
        if (first != third && luhn(third, second, first, check, base) == residue)
            jumps_missed++;
        if (++third == base) {
            third = 0;
            if (++second == base) {
                second = 0;
                first++;
            }
        }
    }
    printf("missed %d adjacent swaps and %d swaps across a digit\n", adjacent_missed, jumps_missed);
    return 0;
}
