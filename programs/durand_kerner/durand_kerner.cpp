// Finds all complex roots of a polynomial at once by the Durand-Kerner iteration and
// multiplies them back out.
#include <complex>
#include <cstdio>
#include <cstdlib>
#include <vector>

using Complex = std::complex<double>;
using Numbers = std::vector<Complex>;

static Complex horner(const Numbers &coefficients, Complex z) {
    Complex value = 0;
    for (const Complex &c : coefficients)
        value = value * z + c;
    return value;
}

static double improve(const Numbers &coefficients, Numbers &roots) {
    double movement = 0;
    for (Complex &root : roots) {
        Complex others = 1;
        for (const Complex &other : roots)
            if (&other != &root)
                others *= root - other;
        const Complex step = horner(coefficients, root) * std::conj(others) / std::norm(others);
        root -= step;
        movement += std::norm(step);
    }
    return movement;
}

static Numbers expand(const Numbers &roots) {
    Numbers product{1.0};
    for (const Complex &root : roots) {
        product.push_back(0);
        for (std::size_t i = product.size() - 1; i > 0; --i)
            product[i] -= root * product[i - 1];
    }
    return product;
}

int main(int argc, char **argv) {
    const int degree = argc == 3 ? std::atoi(argv[1]) : 0;
    if (degree < 1) {
        std::fputs("usage: durand_kerner DEGREE PATTERN\n", stderr);
        return 2;
    }
    const int pattern = std::atoi(argv[2]);
    Numbers coefficients{1.0};
    Numbers roots;
    Complex guess = 1;
    for (int i = 1; i <= degree; ++i) {
        coefficients.emplace_back(i == degree ? -2 : pattern * i * i % 7 - pattern);
        roots.push_back(guess *= Complex(0.4, 0.9));
    }
    int sweeps = 1;
    while (improve(coefficients, roots) > 1e-22 && sweeps < 500)
        ++sweeps;
    const Numbers rebuilt = expand(roots);
    double error = 0;
    int real_roots = 0;
    for (int i = 0; i < degree; ++i) {
        error += std::norm(rebuilt[i + 1] - coefficients[i + 1]);
        real_roots += std::abs(roots[i].imag()) < 1e-8;
    }
    std::printf("%d of %d roots are real, %d sweeps\n", real_roots, degree, sweeps);
    return !(error < 1e-12);
}
