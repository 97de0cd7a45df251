/* Takes the Sobel gradient of a drawn test picture and separates edges from background with
   Otsu's threshold. */
#include <stdio.h>
#include <stdlib.h>

typedef unsigned char Pixel;

static void draw(Pixel *picture, int size, char pattern, unsigned grain) {
    unsigned speckle = 7;
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            int across = 2 * x - size;
            int down = 2 * y - size;
            int lit;
            if (pattern == 'd')
                lit = across * across + down * down < size * size / 2;
            else if (pattern == 'c')
                lit = (x / 8 + y / 8) % 2;
            else
                lit = (x + 2 * y) % 29 < 13;
            speckle = speckle * 2891336453u + 1;
            *picture++ = (Pixel)(30 + 120 * lit + (speckle >> 20) % (grain + 1));
        }
    }
}

static void gradient_histogram(const Pixel *picture, int size, int *histogram) {
    for (int y = 1; y + 1 < size; y++) {
        const Pixel *up = picture + (y - 1) * size;
        const Pixel *here = up + size;
        const Pixel *down = here + size;
        for (int x = 1; x + 1 < size; x++) {
            int gx = up[x + 1] - up[x - 1] + 2 * (here[x + 1] - here[x - 1]) + down[x + 1] - down[x - 1];
            int gy = down[x - 1] - up[x - 1] + 2 * (down[x] - up[x]) + down[x + 1] - up[x + 1];
            histogram[(abs(gx) + abs(gy)) / 8]++;
        }
    }
}

static int otsu(const int *histogram, int *above) {
    long count = 0, mass = 0, low_count = 0, low_mass = 0;
    for (int level = 0; level < 256; level++) {
        count += histogram[level];
        mass += level * histogram[level];
    }
    int threshold = 0;
    double best = 0;
    for (int level = 0; level < 256; level++) {
        low_count += histogram[level];
        low_mass += level * histogram[level];
        if (low_count == 0 || low_count == count)
            continue;
        double gap = mass * low_count - low_mass * count;
        double spread = gap * gap / (low_count * (count - low_count));
        if (spread > best) {
            best = spread;
            threshold = level;
            *above = (int)(count - low_count);
        }
    }
    return threshold;
}

int main(int argc, char **argv) {
    static Pixel picture[64 * 64];
    int size = argc == 4 ? atoi(argv[1]) : 0;
    if (size < 3 || size > 64) {
        fputs("usage: sobel_otsu SIZE disc|checks|stripes GRAIN\n", stderr);
        return 2;
    }
    int histogram[256] = {0};
    int edges = 0;
    draw(picture, size, argv[2][0], (unsigned)atoi(argv[3]) % 100);
    gradient_histogram(picture, size, histogram);
    int threshold = otsu(histogram, &edges);
    printf("threshold %d, %d edge pixels\n", threshold, edges);
    return 0;
}
