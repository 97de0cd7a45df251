/* Follows a ball diagonally through a box of lattice points until it reaches a corner, counting
   its bounces. */
#include <stdio.h>
#include <stdlib.h>

struct axis {
    int length, position, forward, bounces;
};

/* Moves one step, and says whether that reached a wall. */
static int move(struct axis *axis) {
    if (axis->forward)
        axis->position++;
    else
        axis->position--;
    if (axis->position != 0 && axis->position != axis->length)
        return 0;
    axis->forward = !axis->forward;
    axis->bounces++;
    return 1;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: billiard_lattice WIDTH DEPTH HEIGHT\n", stderr);
        return 2;
    }
    struct axis x = {atoi(argv[1]), 0, 1, 0};
    struct axis y = {atoi(argv[2]), 0, 1, 0};
    struct axis z = {atoi(argv[3]), 0, 1, 0};
    if (x.length < 1 || y.length < 1 || z.length < 1 || x.length > 999 || y.length > 999 || z.length > 999) {
        fputs("each side is 1 to 999\n", stderr);
        return 2;
    }
    int steps = 0, face_hits = 0, edge_hits = 0, walls;
    do {
        walls = move(&x) + move(&y) + move(&z);
        steps++;
        if (walls == 1)
            face_hits++;
        else if (walls == 2)
            edge_hits++;
    } while (walls < 3);
    if (x.bounces + y.bounces + z.bounces != face_hits + 2 * edge_hits + 3)
        return 1;
    printf("corner (%d, %d, %d) after %d steps\n", x.position, y.position, z.position, steps);
    printf("%d bounces off faces, %d off edges\n", face_hits, edge_hits);
    return 0;
}
