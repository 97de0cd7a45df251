"""C for a compiler to optimise. It is never run, and includes no header."""

from asc_data.collectors.workloads.generators.dice import Dice

PRELUDE = """\
struct node { struct node *next; long key; double weight; int tags[8]; };
extern long report(long, long);
extern int table[4096];
extern double grid[64][64];
"""
VARIABLES = ("a", "b", "c", "d", "n")
OPERATORS = ("+", "+", "-", "*", "&", "|", "^")
STYLES = (
    ("assign", "assign", "store", "if", "if", "call"),
    ("assign", "store", "for", "for", "real"),
    ("assign", "assign", "switch", "call", "if"),
    ("assign", "walk", "if", "store", "call"),
    ("assign", "assign", "assign", "store", "real"),
)
"""The statements of branchy, numeric, dispatching, pointer-heavy and straight-line functions."""


class _Function:
    def __init__(self, dice: Dice, number: int) -> None:
        self.dice = dice
        self.number = number
        self.style = dice.choice(STYLES)

    def text(self) -> str:
        body = self.block(self.dice.between(1, 3), self.dice.between(2, 12))
        return (
            f"\nlong f{self.number}(long a, long b, int n, struct node *p)\n{{\n"
            f"long c = a + n, d = b;\ndouble x = p->weight;\n{body}"
            "return a + b + c + d + (long)x;\n}\n"
        )

    def block(self, depth: int, statements: int = 0) -> str:
        count = statements or self.dice.between(1, 3)
        return "".join(self.statement(depth) + "\n" for _ in range(count))

    def statement(self, depth: int) -> str:
        dice, value, inner = self.dice, self.expression, depth - 1
        match dice.choice(self.style):
            case "if" if depth:
                test = f"{value(1)} {dice.choice(('<', '>', '==', '!='))} {value(1)}"
                return f"if ({test}) {{\n{self.block(inner)}}} else {{\n{self.block(inner)}}}"
            case "for" if depth:
                i, bound = f"i{depth}", dice.choice(("n", "4", "64"))
                return (
                    f"for (int {i} = 0; {i} < {bound}; {i}++) {{\n"
                    f"x += grid[{i}][c & 63] * table[{i}];\n{self.block(inner)}}}"
                )
            case "switch" if depth:
                cases = range(0, dice.between(4, 12), 2)
                arms = "".join(f"case {case}:\n{self.block(inner // 2)}break;\n" for case in cases)
                return f"switch ({dice.choice(VARIABLES)}) {{\n{arms}}}"
            case "walk" if depth:
                return (
                    f"for (; p->next && p->key < {value(1)}; p = p->next) {{\n{self.block(inner)}}}"
                )
            case "call" if self.number:
                callee = dice.between(max(0, self.number - 20), self.number - 1)
                return dice.choice((f"c += f{callee}(d, b, n, p);", "d ^= report(a, c);"))
            case "store":
                return f"table[{value(1)} & 4095] = {value(2)};"
            case "real":
                return f"grid[a & 63][b & 63] = x = x * {dice.between(1, 99)}.5 + {value(1)};"
            case _:
                return f"{dice.choice(VARIABLES[:4])} {dice.choice('+-^')}= {value(2)};"

    def expression(self, depth: int) -> str:
        dice = self.dice
        if depth and dice.between(0, 3):
            left, right = self.expression(depth - 1), self.expression(depth - 1)
            return f"({left} {dice.choice(OPERATORS)} {right})"
        loads = ("p->key", f"p->tags[{dice.between(0, 7)}]", "table[b & 4095]")
        return dice.choice((*VARIABLES, *loads, str(dice.between(1, 255))))


def c_source(dice: Dice, size: int) -> bytes:
    return (PRELUDE + "".join(_Function(dice, number).text() for number in range(size))).encode()
