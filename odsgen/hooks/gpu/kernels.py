"""The syntax of `gpu.func` and `gpu.launch`, and the check that each `gpu.launch_func` fits its kernel."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.gpu.syntax import names_results, parse_async_dependencies, print_async_dependencies
from odsgen.hooks.prelude.directives import functions
from odsgen.hooks.prelude.directives.dictionaries import add_dictionary
from odsgen_dialects import gpu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

_INDEX = ir.IndexType.get()
_I32 = ir.IntegerType.get(32)
_KERNEL = "gpu.kernel"
_WORKGROUP_COUNT = "workgroup_attributions"
_SEGMENTS = "operandSegmentSizes"
_BUFFER_ATTRIBUTES = {"workgroup": "workgroup_attrib_attrs", "private": "private_attrib_attrs"}
_IN_SIGNATURE = (
    *("sym_name", "function_type", "arg_attrs", "res_attrs", _KERNEL, _WORKGROUP_COUNT),
    *_BUFFER_ATTRIBUTES.values(),
)


def ancestor_named(op: ir.Operation, name: str) -> ir.Operation | None:
    ancestor = op.parent_op
    while ancestor is not None and ancestor.name != name:
        ancestor = ancestor.parent_op
    return ancestor


def branches(op: ir.Operation) -> bool:
    return bool(op.successors)


def _parse_buffers(p: ir.OpParser, attributes: dict[str, ir.Attribute], *, with_attributes: bool) -> list[ir.Argument]:
    """`workgroup(%a : memref<...>) private(...)`, each optional."""
    groups = {
        keyword: p.delimited("(", ")", lambda: p.argument(typed=True, with_attributes=with_attributes))
        if p.accept_keyword(keyword)
        else []
        for keyword in _BUFFER_ATTRIBUTES
    }
    attributes[_WORKGROUP_COUNT] = ir.IntegerAttr.get(ir.IntegerType.get(64), len(groups["workgroup"]))
    for keyword, group in groups.items():
        if array := functions.attribute_array([(each.type, each.attributes) for each in group if each.type]):
            attributes[_BUFFER_ATTRIBUTES[keyword]] = array
    return groups["workgroup"] + groups["private"]


def _print_buffers(
    p: ir.OpPrinter, op: ir.Operation, buffers: Sequence[ir.BlockArgument], attributes: Mapping[str, ir.Attribute]
) -> str:
    count = op.attributes.get(_WORKGROUP_COUNT)
    shared = count.signed if isinstance(count, ir.IntegerAttr) else 0
    text = ""
    for keyword, group in ("workgroup", buffers[:shared]), ("private", buffers[shared:]):
        entries = [f"{p.value(buffer)} : {p.show.spell(buffer.type)}" for buffer in group]
        array = attributes.get(_BUFFER_ATTRIBUTES[keyword])
        for at, dictionary in enumerate(array.elements[: len(group)] if isinstance(array, ir.ArrayAttr) else ()):
            if isinstance(dictionary, ir.DictionaryAttr) and dictionary.entries:
                entries[at] += f" {p.show.dictionary(dictionary.entries.items())}"
        text += f" {keyword}({', '.join(entries)})" if entries else ""
    return text


def parse_func(p: ir.OpParser) -> gpu.GPUFuncOp:
    attributes: dict[str, ir.Attribute] = {"sym_name": ir.StringAttr.get(p.symbol_name())}
    arguments: list[ir.Argument] = []
    start, (type, of_arguments, of_results) = p.pos, functions.parse_function_signature(p, arguments)
    if isinstance(type.value, ir.FunctionType) and len(arguments) < len(type.value.inputs):
        raise p.error("gpu.func requires named arguments", start)
    given = {"function_type": type, "arg_attrs": of_arguments, "res_attrs": of_results}
    attributes.update({name: attribute for name, attribute in given.items() if attribute})
    arguments += _parse_buffers(p, attributes, with_attributes=True)
    if p.accept_keyword("kernel"):
        attributes[_KERNEL] = ir.UnitAttr.get()
    if p.accept_keyword("attributes"):
        add_dictionary(p, attributes)
    return p.create(gpu.GPUFuncOp, attributes=attributes, regions=[p.region(arguments)])


def print_func(p: ir.OpPrinter, op: gpu.GPUFuncOp) -> str | None:
    name, kernel = ir.symbol_name(op), op.attributes.get(_KERNEL)
    if name is None or kernel not in (None, ir.UnitAttr.get()):
        return None
    count, arguments = len(op.argument_types()), op.body.arguments
    signature = functions.print_function_signature(
        p, op, op.function_type, op.arg_attrs, op.res_attrs, arguments[:count]
    )
    buffers = _print_buffers(p, op, arguments[count:], op.attributes)
    others = p.attribute_dictionary(op, _IN_SIGNATURE, keyword=True)
    head = f" {p.show.symbol_name(name)}{signature}{buffers}{' kernel' if kernel else ''}"
    return f"{head}{others} {p.region(op.body, arguments=False)}"


def build_launch(op: gpu.LaunchOp) -> None:
    op.body.add_block([_INDEX] * (18 if op.clusterSizeX else 12))


class _Level:
    """`(%x, %y, %z) in (%width = %a, %height = %b, %depth = %c)`: the clusters, blocks or threads of a launch."""

    def __init__(self, p: ir.OpParser) -> None:
        start = p.pos
        self.ids = p.delimited("(", ")", p.argument)
        p.expect_keyword("in")
        pairs = p.delimited("(", ")", lambda: _parse_size(p))
        if len(self.ids) != 3 or len(pairs) != 3:
            raise p.error("expected three ids and three sizes", start)
        self.sizes, self.operands = [size for size, _ in pairs], [operand for _, operand in pairs]
        for argument in self.ids + self.sizes:
            argument.type = _INDEX


def _parse_size(p: ir.OpParser) -> tuple[ir.Argument, ir.Reference]:
    size = p.argument()
    p.expect("=")
    return size, p.operand()


def parse_launch(p: ir.OpParser) -> gpu.LaunchOp:
    token, dependencies = parse_async_dependencies(p)
    if token is None and (dependencies or names_results(p)):
        raise p.error("needs the keyword 'async' to wait for tokens or to give one", p.op_offset)
    clusters = _Level(p) if p.accept_keyword("clusters") else None
    p.expect_keyword("blocks")
    blocks = _Level(p)
    p.expect_keyword("threads")
    threads = _Level(p)
    sizes = blocks.operands + threads.operands + (clusters.operands if clusters else [])
    memory = [p.operand()] if p.accept_keyword("dynamic_shared_memory_size") else []
    operands = dependencies + sizes + memory
    types = [gpu.AsyncTokenType.get()] * len(dependencies) + [_INDEX] * len(sizes) + [_I32] * len(memory)
    p.resolve_all(operands, types)
    segments = [len(dependencies), *[1] * 6, *[int(clusters is not None)] * 3, len(memory)]
    attributes: dict[str, ir.Attribute] = {_SEGMENTS: ir.DenseArrayAttr.get(_I32, segments)}
    for keyword in "module", "function":
        if p.accept_keyword(keyword):
            p.expect("(")
            attributes[keyword] = p.attribute()
            p.expect(")")
    arguments = blocks.ids + threads.ids + blocks.sizes + threads.sizes
    arguments += clusters.ids + clusters.sizes if clusters else []
    body = p.region(arguments + _parse_buffers(p, attributes, with_attributes=False))
    if p.at("{"):
        add_dictionary(p, attributes)
    return p.create(gpu.LaunchOp, operands, types, [token] if token else [], attributes, [body])


def print_launch(p: ir.OpPrinter, op: gpu.LaunchOp) -> str:
    arguments, operands = op.body.arguments, op.operands[len(op.asyncDependencies) :]

    def level(keyword: str, ids: int, sizes: int, first_operand: int) -> str:
        pairs = [f"{p.value(arguments[sizes + at])} = {p.value(operands[first_operand + at])}" for at in range(3)]
        return f" {keyword}({p.values(arguments[ids : ids + 3])}) in ({', '.join(pairs)})"

    text = f" {print_async_dependencies(p, op, op.asyncToken.type, op.asyncDependencies)}" if op.asyncToken else ""
    text += level("clusters", 12, 15, 6) if op.clusterSizeX else ""
    text += level("blocks", 0, 6, 0) + level("threads", 3, 9, 3)
    if op.dynamicSharedMemorySize:
        text += f" dynamic_shared_memory_size {p.value(op.dynamicSharedMemorySize)}"
    for keyword in "module", "function":
        text += f" {keyword}({p.show.spell(op.attributes[keyword])})" if keyword in op.attributes else ""
    text += _print_buffers(p, op, arguments[18 if op.clusterSizeX else 12 :], {})
    text += f" {p.region(op.body, arguments=False)}"
    return text + p.attribute_dictionary(op, (_SEGMENTS, _WORKGROUP_COUNT, "module", "function"))


def verify_container_module_attribute(op: ir.Operation, name: str, attribute: ir.Attribute) -> None:
    """This runs ahead of the verifiers of the ops in the module, so it passes over what those will refuse."""
    if not isinstance(attribute, ir.UnitAttr):
        return
    if op.name != "builtin.module":
        raise op.error(f"expected '{name}' attribute to be attached to 'builtin.module'")
    if len(op.regions) != 1 or len(op.regions[0].blocks) != 1:
        return
    symbols = ir.SymbolTables()
    for function in op.regions[0].entry:
        for launch in [each for region in function.regions for block in region for each in block]:
            if isinstance(launch, gpu.LaunchFuncOp):
                _verify_launch(launch, op, symbols)


def _verify_launch(launch: gpu.LaunchFuncOp, module: ir.Operation, symbols: ir.SymbolTables) -> None:
    reference = launch.attributes.get("kernel")
    if not isinstance(reference, ir.SymbolRefAttr):
        return
    container = symbols.table(module).lookup(reference.root)
    if container is None:
        raise launch.error(f"kernel container '{reference.root}' is undefined")
    if isinstance(container, gpu.BinaryOp):
        return
    if not isinstance(container, gpu.GPUModuleOp):
        raise launch.error(f"kernel module '{reference.root}' is undefined")
    kernel = symbols.lookup(module, reference)
    if kernel is None:
        raise launch.error(f"kernel function '{reference}' is undefined")
    if "FunctionOpInterface" not in kernel.traits:
        raise launch.error(f"referenced kernel '{reference}' is not a function")
    if not isinstance(kernel.attributes.get(_KERNEL), ir.UnitAttr):
        raise launch.error(f"kernel function is missing the '{_KERNEL}' attribute")
    # A function of another dialect may have had its types converted already.
    match kernel, kernel.attributes.get("function_type"), launch.attributes.get(_SEGMENTS):
        case gpu.GPUFuncOp(), ir.TypeAttr(ir.FunctionType(wanted)), ir.DenseArrayAttr(_, sizes) if len(sizes) == 13:
            given = tuple([value.type for value in launch.kernelOperands])
            if given != wanted:
                passed, taken = (", ".join(map(str, types)) for types in (given, wanted))
                raise launch.error(f"passes ({passed}), but the kernel takes ({taken})")
