"""What a lesson says will happen, as comparisons such as `vs.modularity > 0.9 * modularity[500]`.

They borrow Python's syntax, but are walked here, and never executed.
"""

import ast
import operator
from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple

from .lesson import Check, LessonError

__all__ = ["Fact", "facts_in", "holds", "read_check"]

_MAX_LENGTH = 200
_EXAMPLE = "Write a comparison, such as 0.5 < modularity < 0.7 or vs.groups > 2 * groups[0]."
_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}


class Fact(NamedTuple):
    name: str
    side: int = 0  # 1 is the run beside it
    step: int | None = None  # None is where the page stops

    def __str__(self) -> str:
        return "vs." * self.side + self.name + ("" if self.step is None else f"[{self.step}]")


def read_check(line: int, text: str) -> Check:
    try:
        tree = ast.parse(text, mode="eval").body if len(text) <= _MAX_LENGTH else None
        if isinstance(tree, ast.Compare) and all(type(sign) in _OPERATORS for sign in tree.ops):
            check = Check(line, tree)
            if facts_in(check):
                return check
    except SyntaxError, ValueError:
        pass
    raise LessonError(line, _EXAMPLE)


def facts_in(check: Check) -> list[Fact]:
    def within(term: ast.expr) -> list[Fact]:
        match term:
            case ast.Constant(int() | float() | str()):
                return []
            case ast.UnaryOp(ast.USub(), operand):
                return within(operand)
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
                return within(left) + within(right)
        return [_fact(term)]

    return list(dict.fromkeys(fact for term in _terms(check) for fact in within(term)))


def holds(check: Check, values: dict[Fact, Any]) -> bool:
    """It does not if a value is undefined, or a name stands where a number should."""

    def value(term: ast.expr) -> Any:
        match term:
            case ast.Constant(constant):
                return constant
            case ast.UnaryOp(_, operand):
                return -value(operand)
            case ast.BinOp(left, sign, right):
                return _OPERATORS[type(sign)](float(value(left)), float(value(right)))
        return values[_fact(term)]

    try:
        pairs = zip(check.comparison.ops, pairwise(map(value, _terms(check))), strict=True)
        return None not in values.values() and all(_OPERATORS[type(sign)](*pair) for sign, pair in pairs)
    except TypeError, ValueError, ZeroDivisionError:
        return False


def _terms(check: Check) -> list[ast.expr]:
    return [check.comparison.left, *check.comparison.comparators]


def _fact(term: ast.expr) -> Fact:
    match term:
        case ast.Name(name):
            return Fact(name)
        case ast.Attribute(ast.Name("vs"), name):
            return Fact(name, side=1)
        case ast.Subscript(ast.Name() | ast.Attribute() as named, ast.Constant(int(step))):
            return _fact(named)._replace(step=step)
    raise ValueError(ast.unparse(term))
