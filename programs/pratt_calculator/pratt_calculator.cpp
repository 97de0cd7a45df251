// Parses and evaluates an integer formula by precedence climbing for many values of x, catching
// division by zero.
#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>

class Parser {
public:
    Parser(const std::string &text, long x) : text_(text), x_(x) {}

    long evaluate() {
        long value = expression(0);
        if (at_ != text_.size())
            throw std::invalid_argument("trailing text");
        return value;
    }

private:
    static int power(char op) {
        return op == '+' || op == '-' ? 1 : op == '*' || op == '/' || op == '%' ? 2 : 0;
    }

    static long apply(char op, long a, long b) {
        if (power(op) == 1)
            return op == '+' ? a + b : a - b;
        if (op == '*')
            return a * b;
        if (b == 0)
            throw std::domain_error("division by zero");
        return op == '/' ? a / b : a % b;
    }

    long operand() {
        char first = text_[at_++];
        if (first == 'x')
            return x_;
        if (first == '-')
            return -operand();
        if (first == '(') {
            long inner = expression(0);
            if (text_[at_++] != ')')
                throw std::invalid_argument("missing )");
            return inner;
        }
        if (first < '0' || first > '9')
            throw std::invalid_argument("operand expected");
        long number = first - '0';
        while (std::isdigit(static_cast<unsigned char>(text_[at_])))
            number = number * 10 + (text_[at_++] - '0');
        return number;
    }

    long expression(int floor) {
        long left = operand();
        while (power(text_[at_]) > floor) {
            char op = text_[at_++];
            left = apply(op, left, expression(power(op)));
        }
        return left;
    }

    const std::string &text_;
    long x_;
    size_t at_ = 0;
};

int main(int argc, char **argv) {
    if (argc != 3) {
        std::fputs("usage: pratt_calculator COUNT FORMULA\n", stderr);
        return 2;
    }
    const std::string formula = argv[2];
    long sum = 0, undefined = 0;
    for (long x = std::atol(argv[1]); x > 0; x--) {
        try {
            sum += Parser(formula, x).evaluate();
        } catch (const std::domain_error &) {
            undefined++;
        } catch (const std::invalid_argument &error) {
            std::fprintf(stderr, "%s\n", error.what());
            return 1;
        }
    }
    std::printf("sum %ld, undefined at %ld points\n", sum, undefined);
}
