// Factors a factorial term by term into a map of exponents and checks each exponent with
// Legendre's formula.
#include <cstdio>
#include <map>
#include <string>

class Factorisation {
public:
    void multiply(int n) {
        for (int p = 2; p * p <= n; p += p == 2 ? 1 : 2) {
            int exponent = 0;
            for (; n % p == 0; n /= p)
                ++exponent;
            if (exponent > 0)
                exponents_[p] += exponent;
        }
        if (n > 1)
            ++exponents_[n];
    }

    const std::map<int, int> &exponents() const { return exponents_; }

    long divisor_count(long modulus) const {
        long count = 1;
        for (const auto &entry : exponents_)
            count = count * (entry.second + 1) % modulus;
        return count;
    }

private:
    std::map<int, int> exponents_;
};

static int legendre(int n, int prime) {
    return n < prime ? 0 : n / prime + legendre(n / prime, prime);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        std::fputs("usage: factorial_factors N up|down\n", stderr);
        return 1;
    }
    const int n = std::stoi(argv[1]);
    const bool ascending = std::string(argv[2]) == "up";
    Factorisation product;
    for (int i = 1; i <= n; ++i)
        product.multiply(ascending ? i : n + 1 - i);
    int wrong = 0;
    for (const auto &[prime, exponent] : product.exponents())
        wrong += exponent != legendre(n, prime);
    std::printf("%d! has %zu primes, %d with a wrong exponent\n", n, product.exponents().size(), wrong);
    std::printf("divisor count mod 1000003: %ld\n", product.divisor_count(1000003));
    return wrong != 0;
}
