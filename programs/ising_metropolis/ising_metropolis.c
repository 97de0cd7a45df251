/* Samples the two-dimensional Ising model by Metropolis sweeps and checks the running energy
   against a recount. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static signed char spin[32][32];
static int side;
static uint32_t bits = 2463534242u;

static uint32_t xorshift(void) {
    bits ^= bits << 13;
    bits ^= bits >> 17;
    return bits ^= bits << 5;
}

static int neighbour_sum(int y, int x) {
    int vertical = spin[(y + 1) % side][x] + spin[(y + side - 1) % side][x];
    return vertical + spin[y][(x + 1) % side] + spin[y][(x + side - 1) % side];
}

static int total_energy(void) {
    int twice = 0;
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            twice -= spin[y][x] * neighbour_sum(y, x);
    return twice / 2;
}

static int sweep(const uint32_t threshold[3], int *flips) {
    int change = 0;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            int cost = 2 * spin[y][x] * neighbour_sum(y, x);
            if (cost <= 0 || xorshift() >> 16 < threshold[cost / 4]) {
                spin[y][x] = -spin[y][x];
                change += cost;
                ++*flips;
            }
        }
    }
    return change;
}

int main(int argc, char **argv) {
    if (argc != 4 || (side = atoi(argv[1])) < 2 || side > 32 || atof(argv[2]) <= 0) {
        fputs("usage: ising_metropolis SIDE TEMPERATURE SWEEPS\n", stderr);
        return 2;
    }
    uint32_t threshold[3];
    for (int k = 0; k < 3; k++)
        threshold[k] = (uint32_t)(65536 * exp(-4 * k / atof(argv[2])) + 0.5);
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            spin[y][x] = xorshift() & 256 ? 1 : -1;
    int energy = total_energy();
    int flips = 0;
    for (int left = atoi(argv[3]); left > 0; left--)
        energy += sweep(threshold, &flips);
    printf("energy per spin %.3f after %d flips\n", (double)energy / (side * side), flips);
    return energy != total_energy();
}
