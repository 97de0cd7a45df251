// Raises 1 + x to a power with a number-theoretic transform over a templated prime field and
// checks the row's sum.
#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

template <long P> struct Field {
    int value = 0;
    Field operator+(Field other) const { return {int((long(value) + other.value) % P)}; }
    Field operator-(Field other) const { return {int((P + value - other.value) % P)}; }
    Field operator*(Field other) const { return {int(long(value) * other.value % P)}; }
    Field pow(long exponent) const {
        Field result{1};
        for (Field base = *this; exponent; exponent /= 2, base = base * base)
            if (exponent % 2)
                result = result * base;
        return result;
    }
};

template <class F> void transform(std::vector<F> &a, F root) {
    const std::size_t n = a.size();
    for (std::size_t i = 1, j = 0; i < n; ++i) {
        std::size_t bit = n / 2;
        for (; j & bit; bit /= 2)
            j ^= bit;
        j ^= bit;
        if (i < j)
            std::swap(a[i], a[j]);
    }
    for (std::size_t half = 1; half < n; half *= 2) {
        const F step = root.pow(n / half / 2);
        for (std::size_t block = 0; block < n; block += 2 * half) {
            F twiddle{1};
            for (std::size_t i = block; i < block + half; ++i) {
                const F turned = a[i + half] * twiddle;
                a[i + half] = a[i] - turned;
                a[i] = a[i] + turned;
                twiddle = twiddle * step;
            }
        }
    }
}

template <long P, int Generator> int binomial_row(int power) {
    using F = Field<P>;
    int size = 2;
    while (size <= power)
        size *= 2;
    std::vector<F> row(size);
    row[0] = row[1] = F{1};
    const F root = F{Generator}.pow((P - 1) / size);
    transform(row, root);
    const F scale = F{size}.pow(P - 2);
    for (F &point : row)
        point = point.pow(power) * scale;
    transform(row, root.pow(P - 2));
    F sum;
    for (F coefficient : row)
        sum = sum + coefficient;
    std::printf("C(%d, %d) = %d mod %ld\n", power, power / 2, row[power / 2].value, P);
    return sum.value != F{2}.pow(power).value;
}

int main(int argc, char **argv) {
    const int power = argc == 3 ? std::atoi(argv[2]) : 0;
    switch (power > 0 && power < 4096 ? std::atol(argv[1]) : 0) {
    case 12289:
        return binomial_row<12289, 11>(power);
    case 65537:
        return binomial_row<65537, 3>(power);
    case 998244353:
        return binomial_row<998244353, 3>(power);
    }
    std::fputs("usage: ntt_convolution 12289|65537|998244353 POWER\n", stderr);
    return 2;
}
