"""The classes of interfaces, and the methods with which ops, types and attributes answer them."""

from __future__ import annotations

from functools import partial

from odsgen.compiler.emit.python import views
from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.code.literals import docstring
from odsgen.compiler.emit.python.helpers import returning_truth, returning_value
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.translator import Translator, accessor
from odsgen.compiler.emit.python.type_printer import field
from odsgen.compiler.model import hook_results
from odsgen.compiler.model.definitions import Interface, Method
from odsgen.compiler.model.expressions import Hook, Part, Role
from odsgen.compiler.model.python_names import method_name, python_name
from odsgen.compiler.model.sorts import BOOL


def emit_interface(module: Module, interface: Interface) -> views.InterfaceCode:
    methods = [
        emit_method(module, method, docstring(method.summary, method.description)) for method in interface.methods
    ]
    return views.InterfaceCode(docstring(interface.summary, interface.description), methods)


def emit_method(module: Module, method: Method, doc: str = "") -> views.Function:
    """A class that answers a method inherits its docstring from the interface."""
    alike = method.name, method.kind, method.parameters, method.returns, method.optional, method.body, doc
    return module.once(alike, lambda: _method(module, method, doc))


def _method(module: Module, method: Method, doc: str) -> views.Function:
    parameters = [
        py.parameter(python_name(part.name), module.annotation(part.sort, optional=part.may_be_absent))
        for part in method.parameters
    ]
    returns = module.annotation(method.returns, optional=method.optional) if method.returns else "None"
    return module.function_view(
        method_name(method.name, method.kind), ["self", *parameters], returns, _body(module, method), doc
    )


def _body(module: Module, method: Method) -> py.Statements:
    names = [python_name(part.name) for part in method.parameters]
    if method.body is None:
        return [py.Simple("raise", "NotImplementedError")]
    if isinstance(method.body, Hook):
        hook = module.checked_hook(
            method.body, hook_results.of_sort(method.returns, module.class_name, method.optional)
        )
        return [py.Simple("return" if method.returns else "", py.call(hook, "self", *names))]
    translator = Translator(module, partial(_read, method), taken=names)
    if method.returns == BOOL and not method.optional:
        return returning_truth(translator, method.body)
    failure = None if method.optional else py.raising("rt.no_value", "self", py.Text(method.name))
    return returning_value(translator, method.body, failure)


def _read(method: Method, part: Part) -> str:
    if part in method.parameters:
        return python_name(part.name)
    return field(part) if part.role is Role.PARAMETER else accessor(part)
