/* Lists the positive fractions by Newman's recurrence on Stern's sequence, and checks the last
   against its index's bits. */
#include <stdio.h>
#include <stdlib.h>

/* Term n of Stern's diatomic sequence, from the binary digits of n. */
static int stern(int n) {
    int weight = 1, term = 0;
    for (; n > 0; n /= 2) {
        if (n % 2)
            term += weight;
        else
            weight += term;
    }
    return term;
}

int main(int argc, char **argv) {
    if (argc != 3 || atoi(argv[1]) < 1 || atoi(argv[1]) > 100000000) {
        fputs("usage: stern_fractions COUNT DENOMINATOR\n", stderr);
        return 2;
    }
    int count = atoi(argv[1]), wanted = atoi(argv[2]);
    int numerator = 0, denominator = 1;
    int proper = 0, with_wanted = 0, largest = 0;
    for (int index = 1; index <= count; index++) {
        int next = numerator + denominator - 2 * (numerator % denominator);
        numerator = denominator;
        denominator = next;
        if (numerator < denominator) {
            proper++;
            if (denominator == wanted)
                with_wanted++;
        }
        if (numerator > largest)
            largest = numerator;
    }
    if (numerator != stern(count) || denominator != stern(count + 1))
        return 1;
    printf("fraction %d is %d/%d; largest numerator %d\n", count, numerator, denominator, largest);
    printf("%d are below one, %d of them over %d\n", proper, with_wanted, wanted);
    return 0;
}
