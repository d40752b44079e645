"""The keys of a definition file: the one source for the loader and the JSON Schema."""

from dataclasses import MISSING, field
from typing import Any, ClassVar, TypeVar, dataclass_transform

from odsgen.compiler import frozen
from odsgen.compiler.diagnostics import Span
from odsgen.compiler.load.nodes import Node, Text

T = TypeVar("T")
Named = tuple[tuple[Text, T], ...]
"""A YAML map from names, in written order."""


def key(description: str, default: Any = MISSING) -> Any:
    """A key of the file; without a default it is required."""
    return field(default=default, metadata={"description": description})


@dataclass_transform(frozen_default=True, kw_only_default=True, eq_default=False, field_specifiers=(key,))
def declaration(cls: type[T]) -> type[T]:
    cls.__doc__ = cls.__doc__ or " "  # The schema shows it, and a class's name says nothing there.
    return frozen.entity(cls, kw_only=True)


@declaration
class Decl:
    """A YAML map with known keys. `broken` says that some of it could not be read."""

    shorthand: ClassVar[str | None] = None

    span: Span
    node: Node  # What it was read from.
    key_spans: dict[str, Span]
    broken: bool


@declaration
class Documented(Decl):
    summary: Text | None = key("One line that says what this is.", default=None)
    description: Text | None = key("Longer prose, in Markdown.", default=None)


@declaration
class RuleDecl(Decl):
    shorthand = "holds"

    holds: Text = key("The expression that must be true.")
    message: Text | None = key("The whole error message; `${expression}` is filled in.", default=None)
    each: Text | None = key("`$item in list`: check the rule for every item, which the message can name.", default=None)
    at: Text | None = key("The op to report the error on, when it is not this one.", default=None)
    stage: Text | None = key(
        "When to check: `structure`, `invariants`, `op`, `regions`, `symbols`, `printing` or `building`.", default=None
    )
    dormant: bool = key("Whether it is left out for as long as it does not compile; for an import.", default=False)


@declaration
class Parametrized(Documented):
    parameters: tuple[Text, ...] = key("Names of the arguments, as in `Name<a, b>`.", default=())
    optional: Named[Text] = key("Further parameters, each with the argument that it has if none is given.", default=())

    @property
    def parameter_names(self) -> tuple[Text, ...]:
        return *self.parameters, *(name for name, _ in self.optional)


@declaration
class ConstraintDecl(Parametrized):
    shorthand = "is_"

    is_: Text | None = key("The constraint that this one narrows or renames.", default=None)
    rules: tuple[Text, ...] | Named[RuleDecl] = key("Expressions over `$self` that must be true.", default=())
    from_: Named[Text] = key("For an attribute: a kind of plain `$value`, and the attribute it gives.", default=())
    buildable: Text | None = key("The only type, or an attribute's type, if the arguments make one.", default=None)
    usual: Text | None = key("The type to assume where none is written, though others satisfy it.", default=None)
    syntax: Text | None = key("For an attribute: `symbol` for `@name`, or `untyped` for no `: type`.", default=None)


@declaration
class EnumDecl(Documented):
    cases: tuple[Text, ...] | Named[int] = key("The keywords, as a list or as a map to their values.")
    bits: bool = key("Whether a value is a set of cases.", default=False)
    width: int = key("The width of the integer that stores a value.", default=32)
    separator: Text | None = key("What is printed between the cases of a bit enum; ` | ` by default.", default=None)
    print_groups: bool = key("Whether a case that stands for several bits is printed in their place.", default=False)
    synonyms: Named[Text] = key("Further keywords that IR may use, each with the case that it means.", default=())


@declaration
class ParameterDecl(Decl):
    shorthand = "is_"

    is_: Text = key("`int`, `float`, `str`, `bool`, an enum or a constraint; `List<...>`, `Optional<...>`.")
    summary: Text | None = key("One line that says what this is.", default=None)
    optional: bool = key("Whether it may be left out.", default=False)
    default: Text | None = key("The value it has when it is left out.", default=None)


@declaration
class BuilderDecl(Documented):
    parameters: Named[ParameterDecl | tuple[Text, ...]] = key("Its arguments and their kinds.", default=())
    requires: Named[Text] = key("Messages, and what must be true of the arguments.", default=())
    sets: Named[Text] = key("Values for operands, attributes or parameters, and types for results.", default=())
    calls: Text | None = key("A call of another builder of the same op, type or attribute.", default=None)


@declaration
class TypeDecl(Documented):
    """A dialect's type or attribute."""

    class_: Text | None = key("The name of the class and constraint, if not the usual one.", default=None)
    parameters: Named[ParameterDecl | tuple[Text, ...]] = key("What it is made of, in order.", default=())
    traits: tuple[Text, ...] = key("Its traits and interfaces, such as `MemRefElementTypeInterface`.", default=())
    rules: Named[RuleDecl] = key("Messages, and the expressions that must be true.", default=())
    format: Text | None = key("The syntax after its name.", default=None)
    builders: Named[BuilderDecl] = key("Further ways to make it, by name.", default=())
    dormant_parameters: Named[ParameterDecl | tuple[Text, ...]] = key(
        "The parameters that it has once an overlay gives it syntax.", default=()
    )
    dormant_format: Text | None = key("A format for those, used once its directives are supplied.", default=None)
    alias: Text | None = key("The name of the alias to print it as; `${expression}` is filled in.", default=None)
    methods: Named[Text] = key("Interface methods, and the expressions that they return.", default=())
    hooks: tuple[Text, ...] | Named[Text] = key("Hand-written parts: `verify`, `parse`, `print`, methods.", default=())
    examples: tuple[Text, ...] = key("How it is written in IR.", default=())


@declaration
class NativeDecl(Documented):
    """A class of the runtime, made known to rules."""

    extends: Text | None = key("Its base class.", default=None)
    fields: Named[Text] = key("What a rule can read, and the kind of each.", default=())
    get: Named[Text] | None = key("The arguments that make one; absent for an abstract class.", default=None)
    generic: Text | None = key("The constraint that its name stands for when it is given arguments.", default=None)
    unwraps: Text | None = key("The field that stands for it where a plain value is needed.", default=None)


@declaration
class FunctionDecl(Documented):
    parameters: tuple[Text, ...] | Named[Text] = key("Names and kinds; or only names, for a macro.", default=())
    is_: Text | None = key("The expression that a call stands for.", default=None)
    returns: Text | None = key("The kind of result of a function that the hook module defines.", default=None)
    module: Text | None = key("The Python module that defines it, if not the hook module.", default=None)


@declaration
class DirectiveDecl(Documented):
    parameters: tuple[Text, ...] | Named[Text] = key(
        "Its arguments, and the kind of format element that each takes; or only their names.", default=()
    )
    format: Text | None = key("The piece of format that it stands for, if it is not written in Python.", default=None)
    module: Text | None = key("The Python module that defines it, if not the hook module.", default=None)
    optional: bool = key("Whether it may print nothing, in which case no space is printed either.", default=False)
    starts: tuple[Text, ...] = key("The tokens that it can start with, for finding ambiguities.", default=())
    local: bool = key("Whether it depends on types and attributes alone, so alike lines can share it.", default=False)


@declaration
class MethodDecl(Documented):
    parameters: Named[Text] = key("Its arguments and their kinds.", default=())
    returns: Text | None = key("The kind of its result.", default=None)
    default: Text | None = key("The expression that it returns where nothing else supplies it.", default=None)


@declaration
class TraitDecl(Parametrized):
    traits: tuple[Text, ...] = key("The traits and interfaces that it brings along, or `$parameter`.", default=())
    lists_resource: Text | None = key("For an effect: the method that lists the resource it is given.", default=None)
    bare: tuple[Text, ...] = key("The traits that it stands for when it is given no arguments.", default=())
    rules: Named[RuleDecl] = key("Messages, and the expressions that must be true.", default=())
    methods: Named[Text] = key("Interface methods, and the expressions that they return.", default=())


@declaration
class InterfaceDecl(Documented):
    for_: Text | None = key("What can have it: `ops`, which is the default, `types` or `attributes`.", default=None)
    partial: bool = key("Whether a method that nothing supplies is left without an answer.", default=False)
    methods: Named[MethodDecl] = key("What can be asked of whatever has it.", default=())


@declaration
class PartDecl(Decl):
    """An operand, attribute, result, region or successor."""

    shorthand = "is_"

    is_: Text = key("Its constraint.")
    summary: Text | None = key("One line that says what this is.", default=None)


@declaration
class OpDecl(Documented):
    """An op, or a base that ops extend."""

    extends: tuple[Text, ...] = key("The bases whose keys it starts from.", default=())
    class_: Text | None = key("The name of the class, if not the usual one.", default=None)
    examples: tuple[Text, ...] = key("IR that shows it in use.", default=())
    operands: Named[PartDecl] = key("Its operands and their constraints, in order.", default=())
    attributes: Named[PartDecl] = key("Its attributes and their constraints.", default=())
    results: Named[PartDecl] = key("Its results and their constraints, in order.", default=())
    regions: Named[PartDecl] = key("Its regions and their constraints, in order.", default=())
    successors: Named[PartDecl] = key("The blocks that it can branch to, in order.", default=())
    let: Named[Text] = key("Names for expressions, which its rules, traits and methods use as `$name`.", default=())
    traits: tuple[Text, ...] = key("Its traits and interfaces.", default=())
    rules: Named[RuleDecl] = key("Messages, and the expressions that must be true.", default=())
    computes: Named[Text] = key("For each result, an expression over one element of each operand.", default=())
    poison_if: Text | None = key("When its results are poison.", default=None)
    undefined_if: Text | None = key("When running it is undefined behaviour.", default=None)
    approximate_if: Text | None = key("When it may give other results than those that it computes.", default=None)
    fold_if: Text | None = key("When constants may be folded, if not always.", default=None)
    format: Text | None = key("The syntax after its name; without one, only the generic form.", default=None)
    dormant_format: Text | None = key(
        "A format that is used once the directives and types that it lacks are supplied.", default=None
    )
    result_names: Named[Text] = key("The names to print results with; `${expression}` is filled in.", default=())
    argument_order: tuple[Text, ...] = key("Operands and attributes that come first in the constructor.", default=())
    builders: Named[BuilderDecl] = key("Further ways to build it, by name.", default=())
    methods: Named[Text] = key("Interface methods, and the expressions that they return.", default=())
    hooks: tuple[Text, ...] | Named[Text] = key("Hand-written parts, or a map from them to functions.", default=())
    local: tuple[Text, ...] = key("The hooks that depend on its types and attributes alone.", default=())
    accept: tuple[Text, ...] = key("Codes of findings that are known and accepted for this op.", default=())


@declaration
class PatternDecl(Documented):
    match: Text = key("The ops to find, written as calls, with `$x` for what is bound.")
    where: tuple[Text, ...] | Named[RuleDecl] = key("What must be true of the bound names.", default=())
    replace: tuple[Text, ...] = key("What takes the place of the results.")
    benefit: int = key("Patterns with a higher benefit are tried first.", default=1)


@declaration
class PassDecl(Documented):
    """A named set of patterns, which are applied until none matches."""

    anchor: Text | None = key("The op to run on, if not the module.", default=None)
    patterns: Named[PatternDecl] = key("Its own rewrites, which canonicalization does not use.", default=())
    uses: tuple[Text, ...] = key("Those of the dialect's `patterns` that it applies too.", default=())


@declaration
class ResourceDecl(Documented):
    """Something that ops have effects on."""


@declaration
class SignatureAttributeDecl(Decl):
    shorthand = "holds"

    holds: Text = key("An expression over `$self` and `$type` that must be true.")
    summary: Text | None = key("What the error says that the attribute needs, as in `it is a flag`.", default=None)
    on_results: bool = key("Whether a result may have it too.", default=True)


@declaration
class DiscardableDecl(Documented):
    """An attribute that is named after this dialect, and that any op may carry."""

    shorthand = "is_"

    is_: Text | None = key("The constraint on its value.", default=None)
    rules: Named[RuleDecl] = key("Messages, and expressions over `$self`, `$op` and `$name`.", default=())
    hooks: tuple[Text, ...] | Named[Text] = key("Its hand-written part: `verify`.", default=())


@declaration
class OpHooksDecl(Decl):
    """One kind of hook for many ops."""

    module: Text | None = key("The Python module that defines them, if not the hook module.", default=None)
    ops: tuple[Text, ...] | Named[Text] = key("The ops that have one, or a map from them to functions.")


@declaration
class FileDecl(Documented):
    odsgen: int = key("The version of the definition format: 1.")
    dialect: Text | None = key("The dialect's name. An included file or an overlay leaves it out.", default=None)
    amends: Text | None = key("For an overlay: the name of the dialect that it is merged over.", default=None)
    imports: tuple[Text, ...] = key("Other dialects, by name or relative path.", default=())
    include: tuple[Text, ...] = key("Files that hold more of this dialect, by relative path.", default=())
    hooks: Text | None = key("The Python module with the hand-written functions.", default=None)
    partial: bool = key("Whether what is not defined here counts as unregistered.", default=False)
    unknown_ops: bool = key("Whether ops that are not defined here are accepted in generic form.", default=False)
    opaque: bool = key("Whether types and attributes that are not defined here are kept as text.", default=False)
    properties: bool = key("Whether the generic form has an op's own attributes between `<` and `>`.", default=True)
    constants: tuple[Text, ...] = key("The ops that make folded values into constants, tried in order.", default=())
    signature_attributes: Named[SignatureAttributeDecl] = key(
        "The dialect's attributes of function arguments, each with a rule over `$self` and `$type`.", default=()
    )
    discardable_attributes: Named[DiscardableDecl] = key(
        "The dialect's attributes on any op, by their name after the dot. `*` stands for all others.", default=()
    )
    constraints: Named[ConstraintDecl] = key("Named conditions on types, attributes and regions.", default=())
    enums: Named[EnumDecl] = key("Sets of keywords.", default=())
    types: Named[TypeDecl] = key("The dialect's types.", default=())
    attributes: Named[TypeDecl] = key("The dialect's attributes.", default=())
    natives: Named[NativeDecl] = key("Classes of the runtime; for the prelude.", default=())
    functions: Named[FunctionDecl] = key("Functions for rules.", default=())
    directives: Named[DirectiveDecl] = key("What formats can use as `custom<Name>(...)`.", default=())
    traits: Named[TraitDecl] = key("Rules and facts that several ops share.", default=())
    interfaces: Named[InterfaceDecl] = key("Sets of typed methods.", default=())
    resources: Named[ResourceDecl] = key("What effects can be on, as in `MemWrite<Queue>`.", default=())
    bases: Named[OpDecl] = key("Keys that several ops share.", default=())
    ops: Named[OpDecl] = key("The dialect's ops.", default=())
    patterns: Named[PatternDecl] = key("Rewrites for canonicalization.", default=())
    passes: Named[PassDecl] = key("Named sets of patterns, each a flag of `odsgen opt`.", default=())
    folds: OpHooksDecl | None = key("Hand-written folds, called `fold_<op>`.", default=None)
    runners: OpHooksDecl | None = key("Hand-written ways to run ops, called `run_<op>`.", default=None)
    canonicalizers: OpHooksDecl | None = key("Hand-written patterns, called `canonicalize_<op>`.", default=None)
