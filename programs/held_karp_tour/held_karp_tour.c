/* Solves a small asymmetric travelling-salesman problem by dynamic programming over subsets of
 * cities. */
#include <stdio.h>
#include <stdlib.h>

enum { UNREACHED = 30000 };
static unsigned char fare[12][12];
static int stops; /* Cities other than home, which is numbered last. */

static void set_fares(unsigned seed) {
    for (int a = 0; a <= stops; a++)
        for (int b = 0; b <= stops; b++) {
            seed = seed * 747796405u + 2891336453u;
            fare[a][b] = 10 + (seed >> 22) % 90;
        }
}

static int best_arrival(const short *best, int set, int city, int *previous) {
    int cheapest = set ? UNREACHED : fare[stops][city];
    for (int from = 0; from < stops; from++) {
        if (!(set >> from & 1))
            continue;
        int total = best[set * stops + from] + fare[from][city];
        if (total < cheapest) {
            cheapest = total;
            *previous = from;
        }
    }
    return cheapest;
}

static int print_tour(const short *best) {
    int set = (1 << stops) - 1, city = stops, paid = 0;
    printf("backwards:");
    while (set) {
        int previous = 0;
        best_arrival(best, set, city, &previous);
        paid += fare[previous][city];
        set ^= 1 << previous;
        city = previous;
        printf(" %d", city);
    }
    return paid + fare[stops][city];
}

int main(int argc, char **argv) {
    if (argc != 3 || (stops = atoi(argv[1]) - 1) < 1 || stops > 11) {
        fputs("usage: held_karp_tour CITIES SEED\n", stderr);
        return 2;
    }
    set_fares(atoi(argv[2]));
    short *best = calloc(stops << stops, sizeof *best);
    if (!best)
        return 1;
    int previous;
    for (int set = 1; set < 1 << stops; set++)
        for (int city = 0; city < stops; city++)
            if (set >> city & 1)
                best[set * stops + city] = best_arrival(best, set ^ 1 << city, city, &previous);
    int optimum = best_arrival(best, (1 << stops) - 1, stops, &previous);
    int paid = print_tour(best);
    printf("\ntour costs %d\n", paid);
    free(best);
    return paid != optimum;
}
