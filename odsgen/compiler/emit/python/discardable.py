"""The functions that check a dialect's discardable attributes."""

from __future__ import annotations

from odsgen.compiler.emit.python import views
from odsgen.compiler.emit.python.code.literals import docstring
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.private_names import private_name
from odsgen.compiler.emit.python.rules import emit_rules
from odsgen.compiler.emit.python.translator import Translator
from odsgen.compiler.model.definitions import ALL_OTHERS, Discardable


def emit_discardable(module: Module, attribute: Discardable) -> views.Discardable:
    translator, printer = Translator(module, taken=["op", "symbols"]), module.printer
    translator.this, translator.symbols = "op", "symbols"
    translator.parameter(attribute.full_name)
    translator.parameter(attribute.value)
    rules = emit_rules(translator, attribute.rules, "op.error")
    hook = module.hook(attribute.hook) if attribute.hook else ""
    name = private_name(f"verify {'other' if attribute.name == ALL_OTHERS else attribute.name} attribute")
    return views.Discardable(
        module.private.fresh(name),
        docstring(attribute.summary or "Checks a discardable attribute of `op`."),
        printer.function(lambda: views.Stage([code.view(printer) for code in rules], hook)),
    )
