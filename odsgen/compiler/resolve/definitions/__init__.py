"""What a dialect defines: ops, types, attributes and interfaces, with their rules and builders."""
