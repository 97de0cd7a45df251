/* Crosses weighted terrain with A* on a bucket queue, with and without the heuristic, and
   compares the costs. */
#include <stdio.h>
#include <stdlib.h>

enum { MAX_CELLS = 1024, BUCKETS = 16, NONE = -1 };

static unsigned char toll[MAX_CELLS];
static int side;

struct queue {
    short head[BUCKETS];
    struct {
        short cell, next;
    } links[4 * MAX_CELLS];
    int used;
};

static void enqueue(struct queue *q, int cell, int priority) {
    q->links[q->used].cell = (short)cell;
    q->links[q->used].next = q->head[priority % BUCKETS];
    q->head[priority % BUCKETS] = (short)q->used++;
}

static int dequeue(struct queue *q, int *priority) {
    while (q->head[*priority % BUCKETS] == NONE)
        ++*priority;
    int link = q->head[*priority % BUCKETS];
    q->head[*priority % BUCKETS] = q->links[link].next;
    return q->links[link].cell;
}

static int cross(int guided, int *expanded) {
    struct queue q;
    char closed[MAX_CELLS] = {0};
    int priority = guided ? 2 * (side - 1) : 0;
    q.used = 0;
    for (int b = 0; b < BUCKETS; b++)
        q.head[b] = NONE;
    enqueue(&q, 0, priority);
    for (;;) {
        int cell = dequeue(&q, &priority);
        if (cell == side * side - 1)
            return priority;
        if (closed[cell])
            continue;
        closed[cell] = 1;
        ++*expanded;
        for (int way = 0; way < 4; way++) {
            int toward = way % 2 ? 1 : -1;
            int x = cell % side + (way < 2 ? toward : 0);
            int y = cell / side + (way < 2 ? 0 : toward);
            if (x >= 0 && y >= 0 && x < side && y < side && !closed[y * side + x])
                enqueue(&q, y * side + x, priority + toll[y * side + x] - guided * toward);
        }
    }
}

int main(int argc, char **argv) {
    int roughness = argc == 4 ? atoi(argv[2]) : 0;
    if (roughness < 1 || roughness > BUCKETS - 2 || (side = atoi(argv[1])) < 2 || side > 32) {
        fputs("usage: terrain_astar SIDE ROUGHNESS SEED\n", stderr);
        return 2;
    }
    unsigned land = (unsigned)atoi(argv[3]);
    for (int cell = 0; cell < side * side; cell++) {
        land = (land ^ land >> 15) * 0x2c1b3c6du + 1;
        toll[cell] = 1 + (land >> 12) % roughness;
    }
    int expanded[2] = {0, 0};
    int blind = cross(0, &expanded[0]);
    int guided = cross(1, &expanded[1]);
    printf("cost %d, expanding %d cells guided and %d blind\n", guided, expanded[1], expanded[0]);
    return blind != guided;
}
