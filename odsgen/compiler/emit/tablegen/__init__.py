"""The TableGen back end: a dialect as ODS, with its rules, type inference and builders in C++."""

from odsgen.compiler.emit.tablegen.render import export_tablegen as export_tablegen
