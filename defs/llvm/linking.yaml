# What a module tells the linker and the loader.
odsgen: 1

enums:
  Comdat:
    summary: LLVM Comdat Types
    cases: [any, exactmatch, largest, nodeduplicate, samesize]
    width: 64
  ModFlagBehavior:
    summary: What the linker does with two flags of one key
    cases: {error: 1, warning: 2, require: 3, override: 4, append: 5, append_unique: 6, max: 7, min: 8}
  ProfileSummaryFormatKind:
    summary: How a profile was taken
    cases: [SampleProfile, InstrProf, CSInstrProf]

attributes:
  comdat:
    summary: Which copy of a group the linker keeps.
    examples: ["#llvm<comdat any>"]
    parameters: {value: Comdat}
    format: $value
  dso_local_equivalent:
    class: DSOLocalEquivalentAttr
    summary: The constant that `llvm.dso_local_equivalent` gives.
    examples: ["#llvm<dso_local_equivalent @f>"]
    parameters: {sym: FlatSymbolRefAttr}
    format: $sym
  mlir.module_flag:
    class: ModuleFlagAttr
    summary: A fact about the whole module.
    examples: ['#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>']
    parameters: {behavior: ModFlagBehavior, key: StringAttr, value: Attribute}
    rules:
      the value of 'CG Profile' is an array of cgprofile_entry:
        $key != "CG Profile" or ($value as ArrayAttr).elements is CGProfileEntryAttr
      the value of 'ProfileSummary' is a profile_summary: $key != "ProfileSummary" or $value is ProfileSummaryAttr
      the value of any other key is an integer or a string:
        $key in ["CG Profile", "ProfileSummary"] or $value is IntegerAttr | StringAttr
  cgprofile_entry:
    class: CGProfileEntryAttr
    summary: How often one function called another.
    examples: ["#llvm.cgprofile_entry<from = @main, to = @work, count = 12>"]
    parameters: {from: Optional<FlatSymbolRefAttr>, to: Optional<FlatSymbolRefAttr>, count: int}
    traits: ["Unsigned<[count], 64>"]
    format: &struct "`<` struct(params) `>`"
  profile_summary_detailed:
    summary: How many counters make up a share of all counts, in millionths, and the least of them.
    examples: ["#llvm.profile_summary_detailed<cut_off = 500000, min_count = 40, num_counts = 2>"]
    parameters: {cut_off: int, min_count: int, num_counts: int}
    traits: ["Unsigned<[cut_off, num_counts], 32>", "Unsigned<[min_count], 64>"]
    format: *struct
  profile_summary:
    summary: The totals of a profile.
    examples:
      - >-
        #llvm.profile_summary<format = InstrProf, total_count = 99, max_count = 50, max_internal_count = 40,
        max_function_count = 50, num_counts = 5, num_functions = 2,
        detailed_summary = <cut_off = 500000, min_count = 40, num_counts = 2>>
    parameters:
      format: ProfileSummaryFormatKind
      total_count: int
      max_count: int
      max_internal_count: int
      max_function_count: int
      num_counts: int
      num_functions: int
      is_partial_profile: Optional<int>
      partial_profile_ratio: Optional<FloatAttr>
      detailed_summary: List<ProfileSummaryDetailedAttr>
    traits:
      - Unsigned<[total_count, max_count, max_internal_count, max_function_count], 64>
      - Unsigned<[num_counts, num_functions, is_partial_profile], 64>
    format: *struct

traits:
  Runs:
    summary: The op lists functions, each with a number in `priorities` and an item in `data`.
    parameters: [functions]
    rules:
      each item of its data is a symbol or zero: $data.elements is FlatSymbolRefAttr | ZeroAttr
      each function has a priority and data: same(count($functions), count($priorities), count($data))
      each function is defined:
        each: $function in $functions.elements
        holds: is_definition(lookup($function as SymbolRefAttr))
        message: ${$function} is not an llvm.func with a body

ops:
  comdat:
    summary: Holds the selectors that globals and functions name in their `comdat`.
    examples:
      - &grouped |
        llvm.comdat @groups {
          llvm.comdat_selector @inlined any
        }
        llvm.func linkonce_odr @helper() comdat(@groups::@inlined) {
          llvm.return
        }
    attributes: {sym_name: SymbolNameAttr}
    regions: {body: SizedRegion<1>}
    traits: [NoTerminator, NoRegionArguments, SymbolTable, Symbol]
    rules:
      it holds only selectors:
        each: $op in flatten($body.blocks.operations)
        holds: $op is ComdatSelectorOp
        message: cannot stand in an llvm.comdat, which holds only selectors
        at: $op
        stage: regions
    format: $sym_name $body attr-dict

  comdat_selector:
    summary: A group of symbols, and which copy of it the linker keeps.
    examples: [*grouped]
    attributes: {sym_name: SymbolNameAttr, comdat: Comdat}
    traits: [Symbol]
    format: $sym_name $comdat attr-dict

  mlir.global_ctors:
    class: GlobalCtorsOp
    summary: Functions that run when the module is loaded, the lowest priority first.
    examples:
      - |
        llvm.func @start() {
          llvm.return
        }
        llvm.mlir.global_ctors ctors = [@start], priorities = [0 : i32], data = [#llvm.zero]
    attributes: {ctors: FlatSymbolRefArrayAttr, priorities: I32ArrayAttr, data: ArrayAttr}
    traits: [Runs<ctors>]
    format: "`ctors` `=` $ctors `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict"

  mlir.global_dtors:
    class: GlobalDtorsOp
    summary: Functions that run when the module is unloaded, the highest priority first.
    examples:
      - |
        llvm.func @stop() {
          llvm.return
        }
        llvm.mlir.global_dtors dtors = [@stop], priorities = [0 : i32], data = [#llvm.zero]
    attributes: {dtors: FlatSymbolRefArrayAttr, priorities: I32ArrayAttr, data: ArrayAttr}
    traits: [Runs<dtors>]
    format: "`dtors` `=` $dtors `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict"

  dso_local_equivalent:
    class: DSOLocalEquivalentOp
    summary: A pointer, within this shared object, to something that does what a function does.
    examples: ["llvm.func @me() {\n  %r = llvm.dso_local_equivalent @me : !llvm.ptr\n  llvm.return\n}"]
    attributes: {function_name: FlatSymbolRefAttr}
    results: {res: PointerType}
    traits: [Pure, ConstantLike]
    rules:
      it names a function or an alias: lookup($function_name) is LLVMFuncOp or lookup($function_name) is AliasOp
      an alias is not one of a global: >-
        lookup($function_name) is LLVMFuncOp or not any(lookup(($op as AddressOfOp).global_name) is GlobalOp
        for $op in flatten(lookup($function_name).regions[0].blocks.operations) if $op is AddressOfOp)
      the function is not extern_weak:
        (attribute(lookup($function_name), "linkage") as LinkageAttr).value != Linkage.extern_weak
    format: $function_name attr-dict `:` qualified(type($res))

  linker_options:
    summary: Words for the linker's command line.
    examples:
      - |
        builtin.module {
          llvm.linker_options ["-l", "m"]
        }
    attributes: {options: StrArrayAttr}
    traits: [AtModuleLevel]
    format: $options attr-dict

  module_flags:
    summary: Facts about the whole module.
    examples:
      - |
        builtin.module {
          llvm.module_flags [#llvm.mlir.module_flag<max, "PIC Level", 2 : i32>]
        }
    attributes: {flags: ArrayAttr}
    traits: [AtModuleLevel]
    rules:
      each item is a module flag: $flags.elements is ModuleFlagAttr
    format: $flags attr-dict
