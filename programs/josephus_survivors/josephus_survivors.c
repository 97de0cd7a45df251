/* Follows the last two survivors of the Josephus circle as it grows, and checks the last against
   a faster formula. */
#include <stdio.h>
#include <stdlib.h>

/* Counts from 0. It takes a whole lap of the circle at a time. */
static long survivor_by_laps(long people, long stride) {
    long position = 1;
    while (position <= (stride - 1) * people)
        position = (stride * position + stride - 2) / (stride - 1);
    return stride * people - position;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: josephus_survivors STRIDE PEOPLE\n", stderr);
        return 2;
    }
    int stride = atoi(argv[1]), people = atoi(argv[2]);
    if (stride < 2 || stride > 1000 || people < 2 || people > 1000000) {
        fputs("the stride is 2 to 1000, with 2 to 1000000 people\n", stderr);
        return 2;
    }
    int last = stride % 2, runner_up = 1 - last;
    int first_wins = 0, side_by_side = 0, upper_half = 0;
    for (int size = 3; size <= people; size++) {
        /* After one removal the smaller circle begins a stride further on. */
        last = (last + stride) % size;
        runner_up = (runner_up + stride) % size;
        if (last == 0)
            first_wins++;
        if (2 * last >= size)
            upper_half++;
        int apart = last > runner_up ? last - runner_up : runner_up - last;
        if (apart == 1 || apart == size - 1)
            side_by_side++;
    }
    if (last != survivor_by_laps(people, stride))
        return 1;
    printf("survivors %d and %d\n", last + 1, runner_up + 1);
    printf("first place wins %d circles, the upper half %d; neighbours in %d\n", first_wins, upper_half,
           side_by_side);
    return 0;
}
