// Orthonormalises random vectors by classical or modified Gram-Schmidt and checks their Gram
// matrix.
#include <cmath>
#include <cstdio>
#include <numeric>
#include <random>
#include <string>
#include <vector>

using Vector = std::vector<double>;

static double dot(const Vector &a, const Vector &b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

class Basis {
public:
    explicit Basis(bool modified) : modified_(modified) {}

    // Returns the length of the part of the vector that lay outside the span.
    double extend(const Vector &original) {
        Vector rest = original;
        for (const Vector &axis : axes_) {
            const double overlap = dot(axis, modified_ ? rest : original);
            for (std::size_t i = 0; i < rest.size(); ++i)
                rest[i] -= overlap * axis[i];
        }
        const double length = std::sqrt(dot(rest, rest));
        for (double &x : rest)
            x /= length;
        axes_.push_back(std::move(rest));
        return length;
    }

    bool orthonormal() const {
        for (const Vector &a : axes_)
            for (const Vector &b : axes_)
                if (std::fabs(dot(a, b) - (&a == &b)) > 1e-9)
                    return false;
        return true;
    }

private:
    bool modified_;
    std::vector<Vector> axes_;
};

int main(int argc, char **argv) {
    if (argc != 4) {
        std::fputs("usage: gram_schmidt classical|modified DIMENSION VECTORS\n", stderr);
        return 1;
    }
    Basis basis(std::string(argv[1]) == "modified");
    Vector sample(std::stoul(argv[2]));
    std::minstd_rand engine(12345);
    double volume = 1;
    for (int left = std::stoi(argv[3]); left > 0; --left) {
        for (double &x : sample)
            x = engine() % 2001 / 1000.0 - 1;
        volume *= basis.extend(sample);
    }
    const bool good = basis.orthonormal();
    std::printf("volume %.5g, basis %s\n", volume, good ? "orthonormal" : "skewed");
    return !good;
}
