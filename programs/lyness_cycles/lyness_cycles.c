/* Iterates the max-plus Lyness recurrence of order two or three from a square of starts, and
   confirms its period of five or eight. */
#include <stdio.h>
#include <stdlib.h>

static int larger(int a, int b) {
    return a > b ? a : b;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: lyness_cycles ORDER SIDE THIRD_TERM\n", stderr);
        return 2;
    }
    int order = atoi(argv[1]), side = atoi(argv[2]), third = atoi(argv[3]);
    if (order < 2 || order > 3 || side < 1 || side > 999 || third < -999 || third > 999) {
        fputs("the order is 2 or 3, the side 1 to 999 and the third term within 999 of 0\n", stderr);
        return 2;
    }
    int period = order == 2 ? 5 : 8;
    int negative = 0, zero = 0, highest = 0;
    for (int start = 0; start < side * side; start++) {
        int first = start / side, second = start % side;
        int oldest = first, middle = second, newest = third;
        for (int step = 0; step < period; step++) {
            /* The next term is the largest of zero and the later terms, less the oldest. */
            int top = larger(middle, 0);
            if (order == 3)
                top = larger(top, newest);
            int next = top - oldest;
            oldest = middle;
            middle = order == 3 ? newest : next;
            newest = next;
            negative += next < 0;
            zero += next == 0;
            highest = larger(highest, next);
        }
        if (oldest != first || middle != second)
            return 1;
    }
    printf("every orbit closes after %d steps\n", period);
    printf("%d negative terms, %d zeros, highest %d\n", negative, zero, highest);
    return 0;
}
