/* Finds nearest neighbours with an implicit k-d tree and checks them against a linear scan. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    unsigned char at[6];
} Point;

static Point points[256];
static int dimensions, visited;

static Point random_point(void) {
    static unsigned long long state = 5;
    Point p = {{0}};
    for (int d = 0; d < dimensions; d++) {
        state = state * 6364136223846793005ULL + 11;
        p.at[d] = state >> 56;
    }
    return p;
}

static int distance(const Point *a, const Point *b) {
    int sum = 0;
    for (int d = 0; d < dimensions; d++)
        sum += (a->at[d] - b->at[d]) * (a->at[d] - b->at[d]);
    return sum;
}

static void build(Point *span, int count, int axis) {
    if (count < 2)
        return;
    for (int i = 1; i < count; i++) {
        Point held = span[i];
        int j = i;
        for (; j > 0 && span[j - 1].at[axis] > held.at[axis]; j--)
            span[j] = span[j - 1];
        span[j] = held;
    }
    build(span, count / 2, (axis + 1) % dimensions);
    build(span + count / 2 + 1, (count - 1) / 2, (axis + 1) % dimensions);
}

static int nearest(int low, int high, int axis, const Point *query, int best) {
    if (low >= high)
        return best;
    int middle = (low + high) / 2, next = (axis + 1) % dimensions;
    int here = distance(&points[middle], query), gap = query->at[axis] - points[middle].at[axis];
    visited++;
    if (here < best)
        best = here;
    best = nearest(gap < 0 ? low : middle + 1, gap < 0 ? middle : high, next, query, best);
    if (gap * gap < best)
        best = nearest(gap < 0 ? middle + 1 : low, gap < 0 ? high : middle, next, query, best);
    return best;
}

int main(int argc, char **argv) {
    int count = argc == 4 ? atoi(argv[1]) : 0;
    if (count < 1 || count > 256 || (dimensions = atoi(argv[3])) < 1 || dimensions > 6) {
        fputs("usage: kd_nearest_neighbour POINTS QUERIES DIMENSIONS\n", stderr);
        return 2;
    }
    for (int i = 0; i < count; i++)
        points[i] = random_point();
    build(points, count, 0);
    long total = 0;
    for (int q = atoi(argv[2]); q > 0; q--) {
        Point query = random_point();
        int best = nearest(0, count, 0, &query, INT_MAX);
        for (int i = 0; i < count; i++)
            if (distance(&points[i], &query) < best)
                return 1;
        total += best;
    }
    printf("squared distances sum to %ld after %d node visits\n", total, visited);
    return 0;
}
