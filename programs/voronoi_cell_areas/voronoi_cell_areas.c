/* Finds Voronoi cells by clipping a rectangle with half-planes and checks that their areas fill
 * it. */
#include <stdio.h>
#include <stdlib.h>

enum { MAX_SITES = 64 };
typedef struct {
    double x, y;
} Vec;

typedef struct {
    int corners;
    Vec at[MAX_SITES + 4];
} Polygon;

/* Negative where p is nearer to the site than to its rival. */
static double side(Vec p, Vec site, Vec rival) {
    return (2 * p.x - site.x - rival.x) * (rival.x - site.x) + (2 * p.y - site.y - rival.y) * (rival.y - site.y);
}

static void clip(const Polygon *in, Polygon *out, Vec site, Vec rival) {
    out->corners = 0;
    for (int i = 0; i < in->corners; i++) {
        Vec a = in->at[i], b = in->at[(i + 1) % in->corners];
        double from = side(a, site, rival), to = side(b, site, rival);
        if (from <= 0)
            out->at[out->corners++] = a;
        if ((from <= 0) != (to <= 0)) {
            double t = from / (from - to);
            out->at[out->corners++] = (Vec){a.x + t * (b.x - a.x), a.y + t * (b.y - a.y)};
        }
    }
}

static double cell_area(const Vec *sites, int count, int own, double width) {
    Polygon shapes[2] = {{4, {{0, 0}, {width, 0}, {width, 1}, {0, 1}}}};
    int current = 0;
    for (int other = 0; other < count; other++)
        if (other != own) {
            clip(&shapes[current], &shapes[!current], sites[own], sites[other]);
            current = !current;
        }
    const Polygon *cell = &shapes[current];
    double twice = 0;
    for (int i = 0, j = cell->corners - 1; i < cell->corners; j = i++)
        twice += cell->at[j].x * cell->at[i].y - cell->at[i].x * cell->at[j].y;
    return twice / 2;
}

int main(int argc, char **argv) {
    int count = argc == 3 ? atoi(argv[1]) : 0;
    if (count < 1 || count > MAX_SITES) {
        fputs("usage: voronoi_cell_areas SITES WIDTH\n", stderr);
        return 2;
    }
    double width = atof(argv[2]), total = 0, largest = 0;
    Vec sites[MAX_SITES];
    for (int i = 0; i < count; i++)
        sites[i] = (Vec){width * ((i * i * 97 + 41) % 251) / 251, (i * i * i * 29 + 60) % 239 / 239.0};
    for (int i = 0; i < count; i++) {
        double area = cell_area(sites, count, i, width);
        total += area;
        if (area > largest)
            largest = area;
    }
    printf("cells total %.3f, largest %.3f\n", total, largest);
    return total < width - 1e-6 || total > width + 1e-6;
}
