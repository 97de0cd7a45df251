/* Walks a many-coloured Langton's ant on a torus, then runs time backwards to restore the blank
 * grid. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIDE 45
struct ant {
    int x, y, heading;
};
static unsigned char grid[SIDE][SIDE];

static void advance(struct ant *ant, int distance) {
    static const int dx[] = {0, 1, 0, -1}, dy[] = {-1, 0, 1, 0};
    ant->x = (ant->x + distance * dx[ant->heading] + SIDE) % SIDE;
    ant->y = (ant->y + distance * dy[ant->heading] + SIDE) % SIDE;
}

static void forward(struct ant *ant, const char *rule, int colours) {
    unsigned char *cell = &grid[ant->y][ant->x];
    ant->heading = (ant->heading + (rule[*cell] == 'R' ? 1 : 3)) % 4;
    *cell = (*cell + 1) % colours;
    advance(ant, 1);
}

static void backward(struct ant *ant, const char *rule, int colours) {
    advance(ant, -1);
    unsigned char *cell = &grid[ant->y][ant->x];
    *cell = (*cell + colours - 1) % colours;
    ant->heading = (ant->heading + (rule[*cell] == 'R' ? 3 : 1)) % 4;
}

static int painted_cells(void) {
    int painted = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            painted += grid[y][x] != 0;
    return painted;
}

int main(int argc, char **argv) {
    int colours = argc == 3 ? strlen(argv[1]) : 0;
    if (colours < 2 || colours > 255) {
        fputs("usage: reversible_turmite TURNS STEPS\n", stderr);
        return 2;
    }
    struct ant ant = {SIDE / 2, SIDE / 2, 0};
    int steps = atoi(argv[2]);
    for (int i = 0; i < steps; i++)
        forward(&ant, argv[1], colours);
    printf("ant at %d,%d with %d cells painted\n", ant.x, ant.y, painted_cells());
    for (int i = 0; i < steps; i++)
        backward(&ant, argv[1], colours);
    int left = painted_cells();
    printf("%d painted after rewinding\n", left);
    return left != 0;
}
