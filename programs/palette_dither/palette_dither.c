/* Reduces a colour gradient to a small palette with serpentine Floyd-Steinberg error diffusion
   and compares the mean colour. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const unsigned char palette[12][3] = {
    {0, 0, 0},     {255, 255, 255}, {255, 0, 0},     {0, 255, 0},   {0, 0, 255},   {255, 255, 0},
    {0, 255, 255}, {255, 0, 255},   {128, 128, 128}, {192, 96, 32}, {32, 96, 192}, {96, 192, 96},
};

static short carried[2][130][3];

static int nearest(const int *colour, int choices) {
    int best = 0;
    int least = INT_MAX;
    for (int i = 0; i < choices; i++) {
        int distance = 0;
        for (int c = 0; c < 3; c++)
            distance += (colour[c] - palette[i][c]) * (colour[c] - palette[i][c]);
        if (distance < least) {
            least = distance;
            best = i;
        }
    }
    return best;
}

static void diffuse(int row, int x, int ahead, int channel, int error) {
    carried[row][x + ahead][channel] += 7 * error;
    carried[!row][x - ahead][channel] += 3 * error;
    carried[!row][x][channel] += 5 * error;
    carried[!row][x + ahead][channel] += error;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: palette_dither WIDTH HEIGHT COLOURS\n", stderr);
        return 2;
    }
    int width = atoi(argv[1]);
    int height = atoi(argv[2]);
    int choices = atoi(argv[3]);
    if (width < 1 || width > 128 || height < 1 || choices < 2 || choices > 12)
        return 2;
    long bias = 0;
    int white = 0;
    for (int y = 0; y < height; y++) {
        int row = y % 2;
        int ahead = row ? -1 : 1;
        for (int x = row ? width : 1; x >= 1 && x <= width; x += ahead) {
            int colour[3] = {255 * x / width, 255 * y / height, 255 - 255 * (x + y) / (width + height)};
            for (int c = 0; c < 3; c++) {
                bias -= colour[c];
                colour[c] += carried[row][x][c] / 16;
                colour[c] = colour[c] < -64 ? -64 : colour[c] > 319 ? 319 : colour[c];
            }
            int pick = nearest(colour, choices);
            white += pick == 1;
            for (int c = 0; c < 3; c++) {
                bias += palette[pick][c];
                diffuse(row, x, ahead, c, colour[c] - palette[pick][c]);
            }
        }
        memset(carried[row], 0, sizeof carried[row]);
    }
    printf("%d white pixels, mean level off by %.2f\n", white, bias / (3.0 * width * height));
    return 0;
}
