"""A stock name is the prelude's only if the record has the predicate that the prelude was made for."""

import re
from pathlib import Path

import pytest

from odsgen import ir
from odsgen.importer import import_files
from odsgen.importer.names import fingerprints
from odsgen.importer.tablegen.program import read_dump
from odsgen.loading import load_definitions

FILES = ["OpBase", "AttrTypeBase", "BuiltinTypes", "BuiltinAttributes", "BuiltinAttributeInterfaces"]
WITH_CLASSES = ["CommonTypeConstraints", "CommonAttrConstraints", "OpBase"]
ARGUMENTS = {
    "int": "8",
    "list<int>": "[1, 2]",
    "Type": "F32",
    "list<Type>": "[F32]",
    "Attr": "I32Attr",
    "string": '"s"',
}
ARGUMENTS |= {"I": "I32", "F": "F32"}


@pytest.fixture(scope="module")
def include(tblgen):
    return Path(tblgen).resolve().parents[1] / "include"


def instances(text):
    """A definition for each class whose arguments are numbers and constraints."""
    for cls, parameters in re.findall(r"^class (\w+)\s*<([^{;]*?)>\s*:", text, re.MULTILINE):
        kinds = [each.split()[0] for each in parameters.partition("=")[0].split(",")][
            : -1 if "=" in parameters else None
        ]
        if set(kinds) <= set(ARGUMENTS):
            yield f"def Some{cls} : {cls}<{', '.join(ARGUMENTS[kind] for kind in kinds)}>;"


def test_the_fingerprints_are_those_of_the_installed_mlir(tblgen, include, tmp_path, golden):
    lines = [f'include "mlir/IR/{name}.td"' for name in FILES]
    lines += [line for name in WITH_CLASSES for line in instances((include / f"mlir/IR/{name}.td").read_text())]
    (path := tmp_path / "All.td").write_text("\n".join(lines))
    table = {}
    for record in read_dump(path, (), (), lambda: tblgen).all("Constraint"):
        if record.is_stock:
            table[record.name] = fingerprints.of_definition(record)
        elif not record.is_anonymous:
            table[record.name.removeprefix("Some") + "<>"] = fingerprints.of_instance(record)
    text = "".join(f"{name} {digest}\n" for name, digest in sorted(table.items()))
    golden(text, Path(fingerprints.__file__).with_suffix(".txt"))


def accepts(folder, tblgen, constraint, type):
    (path := folder / "D.td").write_text(
        'include "mlir/IR/OpBase.td"\ndef D : Dialect { let name = "d"; }\n'
        f'def MakeOp : Op<D, "make"> {{ let results = (outs {constraint}:$r); }}'
    )
    (folder / "d.yaml").write_text(import_files([path], tblgen=tblgen)[0].text)
    load_definitions(folder / "d.yaml", context := ir.Context())
    try:
        ir.parse(f'"d.make"() : () -> {type}', context)
    except ir.VerificationError:
        return False
    return True


@pytest.mark.parametrize("constraint", ["AnySignlessInteger", "SignlessIntegerLike", "TensorOf<[AnySignlessInteger]>"])
def test_a_name_that_means_something_else_is_translated(tblgen, include, tmp_path, constraint):
    type = "tensor<index>" if "Tensor" in constraint else "index"
    assert not accepts(tmp_path, tblgen, constraint, type)
    stock = (include / (name := "mlir/IR/CommonTypeConstraints.td")).read_text()
    (tmp_path / name).parent.mkdir(parents=True)
    (tmp_path / name).write_text(stock.replace("isSignlessInteger()", "isSignlessIntOrIndex()"))
    assert accepts(tmp_path, tblgen, constraint, type)


def test_a_condition_that_the_summary_hides_is_kept(tblgen, tmp_path):
    constraint = "TensorOf<[F32], [HasStaticShapePred]>"
    assert accepts(tmp_path, tblgen, constraint, "tensor<2xf32>")
    assert not accepts(tmp_path, tblgen, constraint, "tensor<?xf32>")
