"""Angle expressions such as `pi*d/80`.

They arrive in links from strangers, so they are parsed against a short list of what is allowed
and worked out here, never by `eval`. Every operation gives the same bits on every machine.
"""

import ast
import math
import re
import warnings
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import numpy as np

from skerry.circuits.checks import MAX_ANGLE
from skerry.errors import GatesError, short_repr
from skerry.portable.arithmetic import cos_sin
from skerry.settings.mistakes import at_character, excerpt, mistake
from skerry.settings.numerals import MINUSES

MAX_LENGTH = 200
MAX_DEPTH = 16
MAX_POWER = 8

OPERATORS: dict[type[ast.AST], np.ufunc] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Mod: np.mod,
    ast.USub: np.negative,
    ast.UAdd: np.positive,
}
FUNCTIONS: dict[str, tuple[int, Callable[..., Any]]] = {
    "abs": (1, np.abs),
    "sqrt": (1, np.sqrt),
    "floor": (1, np.floor),
    "cos": (1, lambda x: cos_sin(x)[0]),
    "sin": (1, lambda x: cos_sin(x)[1]),
    "min": (2, np.minimum),
    "max": (2, np.maximum),
}

NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
# How people write angles, piece by piece. The groups are turned into Python by `_spelled`.
PIECES = re.compile(
    rf"(?P<number>{NUMBER})\s*(?:(?P<degrees>[°º]|deg(?:rees?)?\b)|rad(?:ians?)?\b)?"
    r"|[a-z_]\w*|.",
    re.ASCII | re.DOTALL | re.IGNORECASE,
)
SYMBOLS = {
    "π": "pi",
    "÷": "/",
    "^": "**",
    "²": "**2.0 ",
    "³": "**3.0 ",
    **dict.fromkeys("×·⋅", "*"),
    **dict.fromkeys(MINUSES, "-"),
}


@dataclass(frozen=True)
class Expression:
    text: str
    tree: ast.expr
    position: int = field(compare=False)  # in the text that it was part of

    @property
    def names(self) -> set[str]:
        """The variables that it uses."""
        used = {node.id for node in ast.walk(self.tree) if isinstance(node, ast.Name)}
        return used - {"pi", *FUNCTIONS}

    def evaluate(self, variables: Mapping[str, Any]) -> Any:
        """A number, or an array if a variable is one."""
        with np.errstate(all="ignore"):
            value = _evaluate(self.tree, variables)
        if not -MAX_ANGLE <= np.min(value) <= np.max(value) <= MAX_ANGLE:
            raise mistake(
                self.position,
                f"{short_repr(self.text)} is not a usable angle everywhere; "
                "look for a division by 0, "
                f"the root of a negative number or a value past {MAX_ANGLE:g}",
            )
        return value


def parse(text: str, variables: Collection[str] = (), offset: int = 0) -> Expression:
    """Check an expression. An error counts characters from `offset` before the text."""
    if len(text) > MAX_LENGTH:
        raise mistake(offset, f"this angle has {len(text)} characters; the limit is {MAX_LENGTH}")
    source, origins = "", list[int]()

    def mistake_at(column: int, problem: str) -> GatesError:
        place = origins[column] if 0 <= column < len(origins) else len(text)
        words, position = short_repr("".join(excerpt(text, place))), offset + place
        return GatesError(f"{at_character(position)}, in {words}: {problem}", position)

    for start, python in _as_python(text, variables):
        source += python if source else python.lstrip()
        origins += [start] * (len(source) - len(origins))
    if stray := re.search(r"[^ -~]|[#\\'\"]", source):
        raise mistake_at(stray.start(), f"{short_repr(stray[0])} has no meaning here")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, mode="eval").body
    except SyntaxError as error:
        raise mistake_at((error.offset or 0) - 1, "this is not a whole expression") from None
    if fault := _fault(tree, variables, depth=1):
        raise mistake_at(fault[0].col_offset, fault[1])
    return Expression(text, tree, offset + len(text) - len(text.lstrip()))


def parse_angle(text: str) -> float:
    """Radians, from `pi/4`, `π/4`, `45°`, `0.785` or `0,785`."""
    if "(" not in text:  # inside brackets, a comma may part a function's arguments
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    return float(parse(text).evaluate({}))


def format_angle(angle: float) -> str:
    """Text that `parse_angle` reads back exactly, as a fraction of pi if there is one."""
    turns = Fraction(angle / math.pi).limit_denominator(360)
    if not turns or turns.numerator * math.pi / turns.denominator != angle:
        return repr(angle).removesuffix(".0")
    multiple = {1: "pi", -1: "-pi"}.get(turns.numerator, f"{turns.numerator}pi")
    return multiple if turns.denominator == 1 else f"{multiple}/{turns.denominator}"


def _as_python(text: str, variables: Collection[str]) -> Iterator[tuple[int, str]]:
    """Each piece with its place, and the `*` that people leave out of `2π`, `πx` and `x(y+1)`."""
    after_value = False
    for piece in PIECES.finditer(text):
        python = _spelled(piece)
        if after_value and (piece[0] == "(" or python.isidentifier()):
            yield piece.start(), "*"
        yield piece.start(), python
        if python not in (" ", ")"):
            is_number = piece["number"] is not None or piece[0] in "²³"
            after_value = is_number or python in ("pi", *variables)


def _spelled(piece: re.Match[str]) -> str:
    if piece["number"] is None:
        return " " if piece[0].isspace() else SYMBOLS.get(piece[0], piece[0].lower())
    number = repr(min(float(piece["number"]), 1e308))
    return f"({number}/180.0*pi)" if piece["degrees"] else f"{number} "


def _fault(node: ast.expr, variables: Collection[str], depth: int) -> tuple[ast.expr, str] | None:
    """The first part that is not allowed, and why."""
    if depth > MAX_DEPTH:
        return node, f"this is nested too deeply; the limit is {MAX_DEPTH} levels"
    match node:
        case ast.Constant(float()):
            return None
        case ast.Name(name):
            known = [*variables, "pi"]
            return None if name in known else (node, f"{name} is unknown; use {', '.join(known)}")
        case ast.BinOp(base, ast.Pow(), ast.Constant(power)) if power in range(MAX_POWER + 1):
            parts = [base]
        case ast.BinOp(_, ast.Pow(), power_node):
            return power_node, f"a power must be a whole number from 0 to {MAX_POWER}"
        case ast.BinOp(left, operator, right) if type(operator) in OPERATORS:
            parts = [left, right]
        case ast.UnaryOp(sign, operand) if type(sign) in OPERATORS:
            parts = [operand]
        case ast.Call(ast.Name(name), parts, []) if name in FUNCTIONS:
            if len(parts) != FUNCTIONS[name][0]:
                return node, f"{name} takes {FUNCTIONS[name][0]} in its brackets, not {len(parts)}"
        case ast.Tuple():
            return node, "a comma has no meaning here; write decimals with a point"
        case _:
            return node, f"use only numbers, + - * / % ^ and {', '.join(FUNCTIONS)}"
    return next(filter(None, (_fault(part, variables, depth + 1) for part in parts)), None)


def _evaluate(node: ast.expr, variables: Mapping[str, Any]) -> Any:
    match node:
        case ast.Name(name):
            return math.pi if name == "pi" else variables[name]
        case ast.BinOp(base, ast.Pow(), ast.Constant(float(power))):
            return math.prod([_evaluate(base, variables)] * int(power), start=1.0)
        case ast.BinOp(left, operator, right):
            return OPERATORS[type(operator)](
                _evaluate(left, variables), _evaluate(right, variables)
            )
        case ast.UnaryOp(sign, operand):
            return OPERATORS[type(sign)](_evaluate(operand, variables))
        case ast.Call(ast.Name(name), arguments):
            return FUNCTIONS[name][1](*(_evaluate(argument, variables) for argument in arguments))
    return ast.literal_eval(node)
