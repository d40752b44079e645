"""The loader's keys and forms as a JSON Schema.

The loader types a scalar by where it stands. An editor's parser types it by its looks, so where text belongs,
a number or a truth value is valid too.
"""

from __future__ import annotations

import json
from typing import Any

from odsgen.compiler.load.declarations import Decl, FileDecl
from odsgen.compiler.load.reader import FORMAT_VERSION
from odsgen.compiler.load.shapes import Key, Shape, keys_of

Schema = dict[str, Any]

_TEXT = ("string", "number", "boolean")
_WORDS = {"bool": r"^([Tt]rue|[Ff]alse|[Yy]es|[Nn]o|[Oo]n|[Oo]ff|TRUE|FALSE|YES|NO|ON|OFF)$", "int": r"^[-+]?[0-9]\w*$"}


def export_schema() -> str:
    definitions: dict[str, Schema] = {}
    root = _declaration(FileDecl, definitions)
    root["properties"]["odsgen"]["enum"] = [FORMAT_VERSION, str(FORMAT_VERSION)]
    root["patternProperties"] = {"^x-": {"description": "Ignored: a place for YAML anchors."}}
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "An odsgen definition file"}
    return json.dumps({**head, **root, "type": "object", "definitions": definitions}, indent=2) + "\n"


def _declaration(cls: type[Decl], definitions: dict[str, Schema]) -> Schema:
    keys = keys_of(cls)
    schema: Schema = {
        "properties": {name: _key(key, definitions) for name, key in keys.items()},
        "additionalProperties": False,
    }
    if required := [name for name, key in keys.items() if key.required]:
        schema["required"] = required
    return schema


def _key(key: Key, definitions: dict[str, Schema]) -> Schema:
    return {"description": key.description, **_value(key.shapes, definitions, may_be_null=not key.required)}


def _value(shapes: tuple[Shape, ...], definitions: dict[str, Schema], *, may_be_null: bool = False) -> Schema:
    """One schema for all the forms, not an `anyOf`, so that an editor points at the key that is wrong."""
    schema: Schema = {}
    types = ["null"] * may_be_null
    for shape in shapes:
        if shape.kind == "text":
            types += [*_TEXT, "null"]  # The word `null` is a name like any other.
        elif shape.kind in _WORDS:
            types += ["boolean" if shape.kind == "bool" else "integer", "string"]
            schema["pattern"] = _WORDS[shape.kind]
        elif shape.kind == "list":
            types += ["array", *_TEXT, "null"]  # One item may stand alone.
            schema["items"] = _value(shape.of, definitions)
        elif shape.kind == "named":
            types += ["object", "null"]
            schema["additionalProperties"] = _value(shape.of, definitions)
        else:
            types += ["object", *(_TEXT if shape.cls.shorthand else ["null"])]
            schema["allOf"] = [_reference(shape.cls, definitions)]
    if "additionalProperties" in schema and "array" not in types:
        types.append("array")  # `[]` says "none" for a map too.
        schema["maxItems"] = 0
    return {"type": list(dict.fromkeys(types)), **schema}


def _reference(cls: type[Decl], definitions: dict[str, Schema]) -> Schema:
    name = cls.__name__.removesuffix("Decl")
    if name not in definitions:
        definitions[name] = {}
        definitions[name] = _declaration(cls, definitions)
    return {"$ref": f"#/definitions/{name}"}
