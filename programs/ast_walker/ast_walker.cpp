// Runs small imperative programs by walking a syntax tree of polymorphic nodes.
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <memory>
#include <string>
#include <vector>

using Variables = std::vector<long>;
struct Node {
    virtual ~Node() = default;
    virtual long run(Variables &) const = 0;
};
using Tree = std::shared_ptr<const Node>;

struct Constant : Node {
    long value;
    explicit Constant(long v) : value(v) {}
    long run(Variables &) const override { return value; }
};

struct Variable : Node {
    int slot;
    Tree assigned;
    Variable(int s, Tree value) : slot(s), assigned(std::move(value)) {}
    long run(Variables &v) const override { return assigned ? v[slot] = assigned->run(v) : v[slot]; }
};

template <typename Operation>
struct Binary : Node {
    Tree left, right;
    Binary(Tree a, Tree b) : left(std::move(a)), right(std::move(b)) {}
    long run(Variables &v) const override { return Operation()(left->run(v), right->run(v)); }
};

struct While : Node {
    Tree condition;
    std::vector<Tree> body;
    While(Tree c, std::vector<Tree> b) : condition(std::move(c)), body(std::move(b)) {}
    long run(Variables &v) const override {
        while (condition->run(v))
            for (const Tree &statement : body)
                statement->run(v);
        return 0;
    }
};

enum { N, SCRATCH, TOTAL };
static Tree number(long value) { return std::make_shared<Constant>(value); }
static Tree variable(int slot, Tree assigned = nullptr) { return std::make_shared<Variable>(slot, assigned); }
static Tree loop(Tree test, std::vector<Tree> body) { return std::make_shared<While>(test, body); }

template <template <typename> class Operation>
static Tree op(Tree a, Tree b) { return std::make_shared<Binary<Operation<long>>>(a, b); }

static Tree add_to(int slot, Tree amount) { return variable(slot, op<std::plus>(variable(slot), amount)); }

static Tree inner_loop(const std::string &name) {
    Tree x = variable(SCRATCH);
    if (name == "roots")
        return loop(op<std::less>(variable(N), op<std::multiplies>(x, x)),
                    {variable(SCRATCH, op<std::divides>(op<std::multiplies>(x, number(3)), number(4))), add_to(TOTAL, x)});
    Tree base = number(name == "bits" ? 2 : 10);
    return loop(x, {add_to(TOTAL, op<std::modulus>(x, base)), variable(SCRATCH, op<std::divides>(x, base))});
}

int main(int argc, char **argv) {
    if (argc != 3 || std::atol(argv[2]) < 0) {
        std::fputs("usage: ast_walker digits|roots|bits N\n", stderr);
        return 2;
    }
    Variables variables{std::atol(argv[2]), 0, 0};
    Tree program = loop(variable(N), {variable(SCRATCH, variable(N)), inner_loop(argv[1]), add_to(N, number(-1))});
    program->run(variables);
    std::printf("%s total %ld\n", argv[1], variables[TOTAL]);
}
