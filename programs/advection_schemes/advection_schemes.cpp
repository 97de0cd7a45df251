// Carries a square pulse round a ring with one of three finite-volume fluxes and checks that
// mass is conserved.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <memory>
#include <string>
#include <vector>

constexpr double courant = 0.5;

struct Scheme {
    virtual ~Scheme() = default;
    virtual double slope(double, double) const { return 0; }
};

struct LaxWendroff : Scheme {
    double slope(double, double ahead) const override { return ahead; }
};

struct Minmod : Scheme {
    double slope(double behind, double ahead) const override {
        if (behind * ahead <= 0)
            return 0;
        return std::fabs(behind) < std::fabs(ahead) ? behind : ahead;
    }
};

static std::unique_ptr<Scheme> choose(const std::string &name) {
    if (name == "wendroff")
        return std::make_unique<LaxWendroff>();
    if (name == "minmod")
        return std::make_unique<Minmod>();
    return std::make_unique<Scheme>();
}

static void advance(std::vector<double> &u, const Scheme &scheme) {
    const std::size_t n = u.size();
    std::vector<double> flux(n);
    for (std::size_t i = 0; i < n; ++i) {
        const double slope = scheme.slope(u[i] - u[(i + n - 1) % n], u[(i + 1) % n] - u[i]);
        flux[i] = courant * (u[i] + (1 - courant) * slope / 2);
    }
    for (std::size_t i = 0; i < n; ++i)
        u[i] += flux[i ? i - 1 : n - 1] - flux[i];
}

int main(int argc, char **argv) {
    if (argc != 4 || std::stoi(argv[2]) < 10) {
        std::fputs("usage: advection_schemes upwind|wendroff|minmod CELLS STEPS\n", stderr);
        return 2;
    }
    const auto scheme = choose(argv[1]);
    std::vector<double> u(std::stoi(argv[2]));
    std::fill_n(u.begin(), 8, 1.0);
    double undershoot = 0;
    for (int step = std::stoi(argv[3]); step > 0; --step) {
        advance(u, *scheme);
        undershoot = std::min(undershoot, *std::min_element(u.begin(), u.end()));
    }
    double mass = 0;
    double variation = 0;
    for (std::size_t i = 0; i < u.size(); ++i) {
        mass += u[i];
        variation += std::fabs(u[(i + 1) % u.size()] - u[i]);
    }
    std::printf("mass %.4f, variation %.4f, undershoot %.4f\n", mass, variation, undershoot);
    return std::fabs(mass - 8) > 1e-9;
}
