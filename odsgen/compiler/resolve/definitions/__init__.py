"""What a dialect defines: ops, types, attributes, constraints and interfaces, with their parts, rules and builders."""
