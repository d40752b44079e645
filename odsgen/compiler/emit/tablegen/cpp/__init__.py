"""The rule language as C++, for predicates, verifiers, type inference and builders."""
