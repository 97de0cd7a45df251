/* Follows the Collatz orbit of N, or of COUNT starts from N upwards, and reports the total
   steps and the peak. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    long first = argc > 1 ? atol(argv[1]) : 0;
    long count = argc > 2 ? atol(argv[2]) : 1;
    if (first < 1 || count < 1) {
        fputs("usage: collatz N [COUNT]\n", stderr);
        return 2;
    }
    unsigned long steps = 0;
    unsigned long peak = 1;
    for (long i = 0; i < count; i++) {
        unsigned long n = (unsigned long)first + i;
        while (n != 1) {
            if (n > peak)
                peak = n;
            if (n % 2 == 0)
                n /= 2;
            else
                n = 3 * n + 1;
            steps++;
        }
    }
    printf("%lu steps, peak %lu\n", steps, peak);
    return 0;
}
