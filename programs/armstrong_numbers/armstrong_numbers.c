/* Finds the three-digit numbers, in any base, that equal the sum of the squares, cubes or fourth
   powers of their digits. */
#include <stdio.h>
#include <stdlib.h>

static int digit_power(int digit, int exponent) {
    int square = digit * digit;
    if (exponent == 2)
        return square;
    return exponent == 3 ? square * digit : square * square;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: armstrong_numbers BASE EXPONENT\n", stderr);
        return 2;
    }
    int base = atoi(argv[1]), exponent = atoi(argv[2]);
    if (base < 2 || base > 100 || exponent < 2 || exponent > 4) {
        fputs("the base is 2 to 100 and the exponent 2 to 4\n", stderr);
        return 2;
    }
    int exact = 0, near_misses = 0, shrinking = 0, largest = 0;
    int end = base * base * base;
    for (int number = base * base; number < end; number++) {
        int low = number % base;
        int middle = number / base % base;
        int high = number / base / base;
        int excess = digit_power(high, exponent) - number;
        excess += digit_power(middle, exponent);
        excess += digit_power(low, exponent);
        if (excess == 0) {
            exact++;
            largest = number;
        } else if (excess == 1 || excess == -1) {
            near_misses++;
        }
        if (excess < 0)
            shrinking++;
    }
    printf("%d equal their sum, the largest being %d\n", exact, largest);
    printf("%d miss by one, %d exceed their sum\n", near_misses, shrinking);
    return 0;
}
