/* Sorts the lattice points round a triangle by three edge functions, and checks the counts
   against Pick's theorem. */
#include <stdio.h>
#include <stdlib.h>

static int gcd(int a, int b) {
    while (b != 0) {
        int rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: pick_triangle BASE APEX_X APEX_Y\n", stderr);
        return 2;
    }
    /* The corners are (0, 0), (base, 0) and the apex. */
    int base = atoi(argv[1]), apex_x = atoi(argv[2]), apex_y = atoi(argv[3]);
    if (base < 1 || apex_x < 0 || apex_y < 1 || base > 9999 || apex_x > 9999 || apex_y > 9999) {
        fputs("the triangle must have an area, and coordinates from 0 to 9999\n", stderr);
        return 2;
    }
    int width = base > apex_x ? base : apex_x;
    int interior = 0, boundary = 0, outside = 0;
    for (int x = 0; x <= width; x++) {
        for (int y = 0; y <= apex_y; y++) {
            int from_left = x * apex_y - y * apex_x;
            int from_right = (base - x) * apex_y + y * (apex_x - base);
            if (from_left < 0 || from_right < 0)
                outside++;
            else if (y == 0 || from_left == 0 || from_right == 0)
                boundary++;
            else
                interior++;
        }
    }
    if (boundary != base + gcd(apex_x, apex_y) + gcd(abs(apex_x - base), apex_y))
        return 1;
    if (2 * interior + boundary - 2 != base * apex_y)
        return 1;
    printf("%d inside, %d on the edges, %d outside\n", interior, boundary, outside);
    return 0;
}
