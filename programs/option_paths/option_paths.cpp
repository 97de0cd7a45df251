// Prices an option over simulated binomial price paths with antithetic pairs and a choice of
// payoff.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <string_view>
#include <vector>

using Path = std::vector<double>;

struct Payoff {
    virtual ~Payoff() = default;
    virtual double operator()(const Path &path) const = 0;
};

struct Asian final : Payoff {
    double operator()(const Path &path) const override {
        return std::max(0.0, std::accumulate(path.begin(), path.end(), 0.0) / path.size() - 100);
    }
};

struct Barrier final : Payoff {
    double operator()(const Path &path) const override {
        for (double price : path)
            if (price < 90)
                return 0;
        return std::max(0.0, path.back() - 100);
    }
};

struct Lookback final : Payoff {
    double operator()(const Path &path) const override {
        return *std::max_element(path.begin(), path.end()) - path.back();
    }
};

static void walk(Path &path, unsigned long coins, double move) {
    double price = 100;
    for (double &point : path) {
        price *= coins & 1 ? 1 + move : 1 - move;
        point = price;
        coins >>= 1;
    }
}

static void estimate(const Payoff &payoff, int pairs, int steps) {
    Path path(steps);
    const double move = 0.2 / std::sqrt(steps);
    unsigned long coins = 0x2545f4914f6cdd1d;
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < pairs; ++i) {
        coins ^= coins << 7;
        coins ^= coins >> 9;
        walk(path, coins, move);
        double value = payoff(path) / 2;
        walk(path, ~coins, move);
        value += payoff(path) / 2;
        sum += value;
        squares += value * value;
    }
    const double mean = sum / pairs;
    std::printf("price %.2f +- %.2f\n", mean, std::sqrt((squares / pairs - mean * mean) / pairs));
}

int main(int argc, char **argv) {
    const int steps = argc == 4 ? std::atoi(argv[3]) : 0;
    if (steps < 1 || steps > 64) {
        std::fputs("usage: option_paths asian|barrier|lookback PAIRS STEPS\n", stderr);
        return 2;
    }
    const std::string_view kind = argv[1];
    const int pairs = std::atoi(argv[2]);
    if (kind == "asian")
        estimate(Asian{}, pairs, steps);
    else if (kind == "barrier")
        estimate(Barrier{}, pairs, steps);
    else
        estimate(Lookback{}, pairs, steps);
    return 0;
}
