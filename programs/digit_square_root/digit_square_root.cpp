// Extracts decimal digits of a square root by repeated subtraction on an arbitrary-precision
// class.
#include <cstdio>
#include <string>
#include <vector>

class Natural {
public:
    explicit Natural(int small) : limbs_{small} {}

    void scale_add(int factor, int addend) {
        long carry = addend;
        for (int &limb : limbs_) {
            carry += long(limb) * factor;
            limb = int(carry % radix);
            carry /= radix;
        }
        if (carry)
            limbs_.push_back(int(carry));
    }

    Natural &operator-=(const Natural &other) {
        int borrow = 0;
        for (std::size_t i = 0; i < limbs_.size(); ++i) {
            int limb = limbs_[i] - borrow - (i < other.limbs_.size() ? other.limbs_[i] : 0);
            borrow = limb < 0;
            limbs_[i] = limb + borrow * radix;
        }
        while (limbs_.size() > 1 && limbs_.back() == 0)
            limbs_.pop_back();
        return *this;
    }

    bool operator<(const Natural &other) const {
        if (limbs_.size() != other.limbs_.size())
            return limbs_.size() < other.limbs_.size();
        for (std::size_t i = limbs_.size(); i-- > 0;)
            if (limbs_[i] != other.limbs_[i])
                return limbs_[i] < other.limbs_[i];
        return false;
    }

private:
    static constexpr int radix = 1000000;
    std::vector<int> limbs_;
};

int main(int argc, char **argv) {
    const int n = argc == 3 ? std::stoi(argv[1]) : 0;
    if (n < 1 || n > 99 || std::stoi(argv[2]) < 12) {
        std::fputs("usage: digit_square_root N DIGITS (N below 100, at least 12 digits)\n", stderr);
        return 2;
    }
    const std::size_t wanted = std::stoul(argv[2]);
    Natural rest(n);
    Natural root(0);
    std::string digits;
    while (digits.size() < wanted) {
        Natural odd = root;
        odd.scale_add(20, 1);
        int digit = 0;
        for (; !(rest < odd); ++digit) {
            rest -= odd;
            odd.scale_add(1, 2);
        }
        root.scale_add(10, digit);
        rest.scale_add(100, 0);
        digits += char('0' + digit);
    }
    std::printf("sqrt(%d) = %c.%.10s...%s\n", n, digits[0], &digits[1], &digits[wanted - 8]);
    return 0;
}
