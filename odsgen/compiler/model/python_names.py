"""The names that a definition's parts and hooks have in Python. Users write against them, so they never change."""

from __future__ import annotations

import keyword
import re
import unicodedata
from functools import cache

from odsgen.compiler.model.sorts import Kind, Sort

# What generated code needs to mean the usual thing everywhere.
_NEEDED = """ir rt self cls DIALECT TYPE_CHECKING annotations Any Iterable Sequence all any bool classmethod dict float
    frozenset globals int isinstance len list property set staticmethod str tuple NotImplementedError ValueError"""
_OF_OPS = """attributes clone create detach erase error ip is_ancestor_of is_before_in_block is_registered loc location
    move_after move_before name next_op operands parent_block parent_op previous_op regions replace_with results
    set_operand successors traits verify walk"""
_OF_TYPES = "dialect get mnemonic spell traits"
_OF_ENUMS = "mro name value"
_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")

RESERVED = frozenset([*keyword.kwlist, *_NEEDED.split(), "l", "O", "I"])  # Linters refuse the last three.
RESERVED_IN_OPS = RESERVED | frozenset(_OF_OPS.split())
RESERVED_IN_TYPES = RESERVED | frozenset(_OF_TYPES.split())
RESERVED_IN_ENUMS = frozenset([*keyword.kwlist, *_OF_ENUMS.split(), "l", "O", "I"])
INTERFACE_METHODS = frozenset(["attach", "of"])


@cache
def python_name(name: str, reserved: frozenset[str] = RESERVED) -> str:
    """A reserved name gets a trailing underscore, and one that starts with a digit a leading one.

    Other leading underscores move to the end, as names that start with one belong to generated code.
    """
    name = "".join(c if f"_{c}".isidentifier() else "_" for c in unicodedata.normalize("NFKC", name))
    body = name.lstrip("_")
    name = (body or "x") + "_" * (len(name) - len(body) or not body)
    if not name.isidentifier():
        return f"_{name}"
    return f"{name}_" if name in reserved else name


def member_name(name: str) -> str:
    """Of an op's accessor, builder or method, and of the constructor's parameter."""
    return python_name(name, RESERVED_IN_OPS)


@cache
def function_name(mnemonic: str) -> str:
    """Of the function that builds an op: `AccessChain` gives `access_chain`."""
    return python_name(_WORD_START.sub("_", mnemonic).lower())


@cache
def snake_case(name: str) -> str:
    """Of an op, type or directive, within the name of its hook."""
    return re.sub(r"\W", "_", _WORD_START.sub("_", name)).lower()


@cache
def method_name(name: str, kind: Kind = Kind.OP) -> str:
    """Of a method of an interface for ops, types or attributes."""
    return python_name(name, (RESERVED_IN_OPS if kind is Kind.OP else RESERVED_IN_TYPES) | INTERFACE_METHODS)


def parameter_name(name: str) -> str:
    """Of a type's or attribute's parameter."""
    return python_name(name, RESERVED_IN_TYPES)


def field_name(owner: Sort, name: str) -> str:
    """Of what `.name` reads in a rule: a dialect's parameter, or a member of the runtime."""
    return parameter_name(name) if owner.cls and owner.cls.dialect and owner.kind is not Kind.VALUE else name


def case_name(name: str) -> str:
    return python_name(name, RESERVED_IN_ENUMS)


def part_docstring(dialect: str) -> str:
    """By which `gen` also knows the parts that an earlier run has left."""
    return f"A part of the module `{module_name(dialect)}`, which loads it on first use. Import that module, not this."


def module_name(dialect: str) -> str:
    return f"{dialect}_" if keyword.iskeyword(dialect) else dialect
