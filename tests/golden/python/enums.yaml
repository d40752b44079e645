odsgen: 1
dialect: enums
summary: Enums and bit enums, as attributes and as parameters.

enums:
  Mode:
    cases: {off: 0, on: 1, in: 5, two words: 7}
  Access:
    bits: true
    cases: {none: 0, read: 1, write: 2, both: 3, run: 4}
    separator: ", "
    print_groups: true

attributes:
  access:
    parameters: {value: Access}

ops:
  set:
    attributes:
      mode: Mode
      fallback: DefaultValuedAttr<Mode, off>
      mask: OptionalAttr<Access>
      access: DefaultValuedAttr<AccessAttr, read | run>
    rules:
      what is off is not written: $mode != off or write not in $access
    format: $mode (`else` $fallback^)? (`mask` $mask^)? (`access` `` $access^)? attr-dict
