/* Triangulates a jagged polygon by clipping ears and checks that the triangles add up to its
 * area. */
#include <stdio.h>
#include <stdlib.h>

typedef struct vertex {
    int x, y;
    struct vertex *previous, *next;
} Vertex;

static int turn(const Vertex *a, const Vertex *b, const Vertex *c) {
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static int is_ear(const Vertex *tip) {
    const Vertex *a = tip->previous, *c = tip->next;
    if (turn(a, tip, c) <= 0)
        return 0;
    for (const Vertex *p = c->next; p != a; p = p->next)
        if (turn(a, tip, p) >= 0 && turn(tip, c, p) >= 0 && turn(c, a, p) >= 0)
            return 0;
    return 1;
}

/* The outline runs rightwards below the axis and back above it. */
static void make_outline(Vertex *ring, int count, int roughness) {
    for (int i = 0, noise = 77; i < count; i++) {
        noise = (noise * 421 + 17117) % 81000;
        int reach = 5 + noise / 100 % roughness, below = i < count / 2;
        ring[i].x = below ? 10 * i : 10 * (count - 1 - i);
        ring[i].y = below ? -reach : reach;
        ring[i].previous = &ring[(i + count - 1) % count];
        ring[i].next = &ring[(i + 1) % count];
    }
}

int main(int argc, char **argv) {
    Vertex ring[160];
    int count = argc == 3 ? atoi(argv[1]) : 0;
    if (count < 4 || count > 160 || count % 2 || atoi(argv[2]) < 1) {
        fputs("usage: ear_clipping EVEN_VERTEX_COUNT ROUGHNESS\n", stderr);
        return 2;
    }
    make_outline(ring, count, atoi(argv[2]));
    long shoelace = 0, clipped = 0;
    for (int i = 0; i < count; i++)
        shoelace += ring[i].x * ring[i].next->y - ring[i].y * ring[i].next->x;
    int triangles = 0, misses = 0;
    for (Vertex *tip = ring; triangles < count - 2 && misses < count; tip = tip->next) {
        misses++;
        if (!is_ear(tip))
            continue;
        clipped += turn(tip->previous, tip, tip->next);
        tip->previous->next = tip->next;
        tip->next->previous = tip->previous;
        triangles++;
        misses = 0;
    }
    printf("%d triangles cover %.1f of %.1f\n", triangles, clipped / 2.0, shoelace / 2.0);
    return clipped != shoelace;
}
