/* Solves Kepler's equation round an orbit by bisection, the secant method or Halley's method,
   with its own sine series. */
#include <stdio.h>
#include <stdlib.h>

#define PI 3.141592653589793

static double eccentricity;
static double mean_anomaly;
static int series_summed;

static double sine(double x) {
    double sum = 0;
    series_summed++;
    for (double term = x, k = 2; sum + term != sum; k += 2) {
        sum += term;
        term *= -x * x / (k * (k + 1));
    }
    return sum;
}

static double excess(double angle) {
    return angle - eccentricity * sine(angle) - mean_anomaly;
}

static double bisect(void) {
    double low = 0;
    double high = PI;
    while (high - low > 1e-11) {
        double middle = (low + high) / 2;
        *(excess(middle) < 0 ? &low : &high) = middle;
    }
    return low;
}

static double secant(void) {
    double old = mean_anomaly;
    double old_value = excess(old);
    double angle = old + eccentricity;
    for (double value = excess(angle); value * value > 1e-22; value = excess(angle)) {
        double slope = (value - old_value) / (angle - old);
        old = angle;
        old_value = value;
        angle -= value / slope;
    }
    return angle;
}

static double halley(void) {
    double angle = PI;
    for (double value = excess(angle); value * value > 1e-22; value = excess(angle)) {
        double slope = 1 - eccentricity * sine(PI / 2 - angle);
        double bend = angle - mean_anomaly - value;
        angle -= value / (slope - value * bend / (2 * slope));
    }
    return angle;
}

int main(int argc, char **argv) {
    if (argc != 4 || (eccentricity = atof(argv[2])) <= 0 || eccentricity >= 1) {
        fputs("usage: kepler_solver bisect|secant|halley ECCENTRICITY POINTS\n", stderr);
        return 2;
    }
    double (*solve)(void) = *argv[1] == 'b' ? bisect : *argv[1] == 's' ? secant : halley;
    int points = atoi(argv[3]);
    double radius = 0;
    for (int i = 0; i < points; i++) {
        mean_anomaly = PI * (i + 0.5) / points;
        radius += (1 - eccentricity * sine(PI / 2 - solve())) / points;
    }
    printf("mean radius %.4f (theory %.4f), %d sines\n", radius, 1 + eccentricity * eccentricity / 2, series_summed);
    return 0;
}
