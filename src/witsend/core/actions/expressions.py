"""Expressions such as `nerve > grit + modifier`.

Python's parser reads the text, and a closure is built for each of the few kinds of node that are allowed. Nothing is
ever compiled or evaluated by Python, so an expression can reach only what its `Scope` gives it.
"""

import ast
import operator
import re
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any, Protocol

from witsend.core.dice import Dice
from witsend.core.errors import InvalidInput, UnknownName, quoted
from witsend.core.limits import MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_LENGTH, MAX_NUMBER, MAX_PRODUCT
from witsend.core.names import folded, plain_text

CONSTANTS = {"true": 1, "yes": 1, "false": 0, "no": 0}
FUNCTIONS = ("min", "max", "highest", "lowest")

_ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
_USUAL_SLIPS = {
    r"\b(\d*d\d+|\d+d)\b": "Dice cannot be part of one: roll them first, and use the roll's name.",
    r"(?<![=!<>])=(?!=)": "Write == to compare, and >= or <= with the = last.",
    r"(?<!/)/(?!/)": "Write // to divide, which rounds down.",
    r"\d\.\d": "Numbers are whole.",
    r"&|\||!(?!=)": "Write and, or and not as words.",
    r"\\|#|\b\d+[^\W\d]": "",
}


class Scope(Protocol):
    def number(self, name: str) -> Any: ...

    def word(self, name: str) -> str | None:
        """What was chosen, if that is what the name holds."""

    def dice(self, name: str) -> Dice: ...


_Evaluator = Callable[[Scope], Any]


class Expression:
    def __init__(self, text: str) -> None:
        self.text = text
        self.numbers: set[str] = set()
        self.dice: set[str] = set()
        self.compared: set[tuple[str, str]] = set()
        """The sides of each `a == b`. They are two numbers, or a choice and one of its answers."""
        self._tree = self._parse()
        self.evaluate = self._build(self._tree, depth=0)

    @cached_property
    def sides(self) -> tuple[str, ...]:
        """The two expressions that it compares, if that is all that it does."""
        match self._tree:
            case ast.Compare(left, [_], [right]) if not self.compared:
                return ast.unparse(left), ast.unparse(right)
        return ()

    @property
    def names(self) -> set[str]:
        return self.numbers | self.dice | {name for pair in self.compared for name in pair}

    def _parse(self) -> ast.expr:
        if len(self.text) > MAX_EXPRESSION_LENGTH:
            raise InvalidInput(f"An expression can be at most {MAX_EXPRESSION_LENGTH} characters long.")
        source = plain_text(self.text).lower().replace("\u2265", ">=").replace("\u2264", "<=")
        unquoted = re.sub(r"""'[^'\\]*'|"[^"\\]*\"""", "", source)
        for slip, advice in _USUAL_SLIPS.items():
            if re.search(slip, unquoted):
                raise self._unreadable(advice)
        try:
            return ast.parse(source, mode="eval").body
        except (SyntaxError, ValueError, MemoryError, RecursionError):  # the last two are the parser's own limits
            raise self._unreadable() from None

    def _build(self, node: ast.expr, depth: int) -> _Evaluator:
        if depth > MAX_EXPRESSION_DEPTH:
            raise InvalidInput(f"{quoted(self.text)} is nested too deeply. The limit is {MAX_EXPRESSION_DEPTH} levels.")

        def built(*nodes: ast.expr) -> list[_Evaluator]:
            return [self._build(part, depth + 1) for part in nodes]

        match node:
            case ast.Constant(int(term)) | ast.Name(term):
                return self._term(term)
            case ast.UnaryOp(ast.USub() | ast.UAdd() | ast.Not() as sign, operand):
                return _unary(sign, *built(operand))
            case ast.BinOp(left, sign, right) if type(sign) in _ARITHMETIC:
                return self._arithmetic(sign, *built(left, right))
            case ast.BoolOp(word, operands):
                join, parts = all if isinstance(word, ast.And) else any, built(*operands)
                return lambda scope: join(part(scope) for part in parts)
            case ast.Compare(
                ast.Name(name), [ast.Eq() | ast.NotEq() as sign], [ast.Name(word) | ast.Constant(str(word))]
            ):
                return self._equality(name, word, wanted=isinstance(sign, ast.Eq))
            case ast.Compare(left, signs, rights) if all(type(sign) in _COMPARISONS for sign in signs):
                return _comparison([_COMPARISONS[type(sign)] for sign in signs], built(left, *rights))
            case ast.Call(ast.Name(function), arguments, []):
                return self._call(function, arguments, built)
        raise self._unreadable()

    def _term(self, term: int | str) -> _Evaluator:
        if isinstance(term, str):
            self.numbers.add(term)
            return lambda scope: scope.number(term)
        if term > MAX_NUMBER:
            raise InvalidInput(f"{quoted(self.text)}: a number can be at most {MAX_NUMBER:,}.")
        return lambda scope: term

    def _arithmetic(self, sign: ast.operator, left: _Evaluator, right: _Evaluator) -> _Evaluator:
        apply = _ARITHMETIC[type(sign)]

        def multiply(scope: Scope) -> Any:
            if not -MAX_PRODUCT <= (product := left(scope) * right(scope)) <= MAX_PRODUCT:
                raise InvalidInput(f"{quoted(self.text)} comes to more than {MAX_PRODUCT:,}, which is the limit.")
            return product

        def divide(scope: Scope) -> Any:
            if (divisor := right(scope)) == 0:
                raise InvalidInput(f"{quoted(self.text)} divides by 0.")
            return apply(left(scope), divisor)

        if isinstance(sign, ast.Add | ast.Sub):
            return lambda scope: apply(left(scope), right(scope))
        return multiply if isinstance(sign, ast.Mult) else divide

    def _equality(self, name: str, other: str, wanted: bool) -> _Evaluator:
        self.compared.add((name, other))

        def evaluate(scope: Scope) -> bool:
            if (word := scope.word(name)) is not None:
                return (folded(word) == folded(other)) == wanted
            return bool(scope.number(name) == scope.number(other)) == wanted

        return evaluate

    def _call(self, function: str, arguments: list[ast.expr], built: Callable[..., list[_Evaluator]]) -> _Evaluator:
        match function, arguments:
            case (("min" | "max"), [_, _, *_]):
                pick, parts = min if function == "min" else max, built(*arguments)
                return lambda scope: pick([part(scope) for part in parts])
            case (("highest" | "lowest"), [ast.Name(name)]):
                self.dice.add(name)
                return lambda scope: scope.dice(name).most if function == "highest" else scope.dice(name).least
        if function not in FUNCTIONS:
            raise UnknownName("function", function, FUNCTIONS)
        raise self._unreadable("min and max take two numbers or more, and highest and lowest take one dice field.")

    def _unreadable(self, advice: str = "") -> InvalidInput:
        advice = advice or "It can have whole numbers, names, + - * // %, comparisons, and, or, not, min and max."
        return InvalidInput(f"{quoted(self.text)} is not an expression. {advice}")


@lru_cache(maxsize=8192)
def expression(text: str) -> Expression:
    return Expression(text)


def _unary(sign: ast.unaryop, operand: _Evaluator) -> _Evaluator:
    if isinstance(sign, ast.Not):
        return lambda scope: not operand(scope)
    return operand if isinstance(sign, ast.UAdd) else lambda scope: -operand(scope)


def _comparison(tests: list[Callable[[Any, Any], Any]], sides: list[_Evaluator]) -> _Evaluator:
    if len(tests) == 1:
        (test,), (left, right) = tests, sides
        return lambda scope: test(left(scope), right(scope))

    def chained(scope: Scope) -> bool:
        values = [side(scope) for side in sides]
        return all(test(left, right) for test, left, right in zip(tests, values, values[1:], strict=False))

    return chained
