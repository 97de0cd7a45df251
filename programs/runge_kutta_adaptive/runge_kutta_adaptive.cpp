// Integrates a system of differential equations with an embedded Bogacki-Shampine pair and
// step-size control.
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>

template <int N> struct State {
    std::array<double, N> x;

    State plus(double scale, const State &other) const {
        State sum = *this;
        for (int i = 0; i < N; ++i)
            sum.x[i] += scale * other.x[i];
        return sum;
    }

    double distance(const State &other) const {
        double total = 0;
        for (int i = 0; i < N; ++i)
            total += std::fabs(x[i] - other.x[i]);
        return total;
    }
};

template <int N, class Slope> State<N> integrate(State<N> y, Slope slope, double span, double tolerance) {
    double h = 0.1;
    int accepted = 0;
    int rejected = 0;
    State<N> k1 = slope(y);
    while (span > 0) {
        if (h > span)
            h = span;
        const State<N> k2 = slope(y.plus(h / 2, k1));
        const State<N> k3 = slope(y.plus(3 * h / 4, k2));
        const State<N> third = y.plus(2 * h / 9, k1).plus(h / 3, k2).plus(4 * h / 9, k3);
        const State<N> k4 = slope(third);
        const State<N> second = y.plus(7 * h / 24, k1).plus(h / 4, k2).plus(h / 3, k3).plus(h / 8, k4);
        if (third.distance(second) > tolerance) {
            h *= 0.6;
            ++rejected;
            continue;
        }
        y = third;
        k1 = k4;
        span -= h;
        h *= 1.05;
        ++accepted;
    }
    std::printf("%d steps accepted, %d rejected\n", accepted, rejected);
    return y;
}

int main(int argc, char **argv) {
    if (argc != 4 || !(std::atof(argv[3]) > 0)) {
        std::fputs("usage: runge_kutta_adaptive pol|top DURATION TOLERANCE\n", stderr);
        return 2;
    }
    const double span = std::atof(argv[2]);
    const double tolerance = std::atof(argv[3]);
    if (argv[1][0] == 'p') {
        auto van_der_pol = [](const State<2> &s) {
            return State<2>{{s.x[1], 3 * (1 - s.x[0] * s.x[0]) * s.x[1] - s.x[0]}};
        };
        const auto end = integrate(State<2>{{2, 0}}, van_der_pol, span, tolerance);
        std::printf("position %.3f\n", end.x[0]);
        return 0;
    }
    auto free_top = [](const State<3> &s) {
        return State<3>{{s.x[1] * s.x[2], -s.x[0] * s.x[2], -0.51 * s.x[0] * s.x[1]}};
    };
    const auto end = integrate(State<3>{{0, 1, 1}}, free_top, span, tolerance);
    const double invariant = end.x[0] * end.x[0] + end.x[1] * end.x[1];
    std::printf("sn %.3f, sn^2 + cn^2 = %.3f\n", end.x[0], invariant);
    return std::fabs(invariant - 1) > 1e-3;
}
