# Metadata that says which accesses cannot touch the same memory.
odsgen: 1

attributes:
  access_group:
    summary: A set of accesses, which a loop can declare to be parallel.
    examples: ["#llvm.access_group<id = distinct[0]<>>"]
    parameters: {id: DistinctAttr}
    traits: &aliased [MnemonicAlias]
    format: &struct "`<` struct(params) `>`"
  alias_scope_domain:
    summary: A family of alias scopes.
    examples: ['#llvm.alias_scope_domain<id = distinct[0]<>, description = "copy">']
    parameters: {id: Attribute, description: Optional<StringAttr>}
    traits: *aliased
    format: *struct
  alias_scope:
    summary: LLVM dialect alias scope
    description: An access with it in `alias_scopes` does not alias one with it in `noalias_scopes`.
    examples: ['#llvm.alias_scope<id = "source", domain = <id = "copy">>']
    parameters: {id: Attribute, domain: AliasScopeDomainAttr, description: Optional<StringAttr>}
    traits: *aliased
    rules:
      its id is a string or a distinct attribute: $id is StringAttr | DistinctAttr
    format: *struct
  tbaa_root:
    class: TBAARootAttr
    summary: The root of a tree of types for type-based alias analysis.
    examples: ['#llvm.tbaa_root<id = "C">', "#llvm.tbaa_root"]
    parameters: {id: Optional<StringAttr>}
    traits: *aliased
    format: (`<` struct(params)^ `>`)?
  tbaa_member:
    class: TBAAMemberAttr
    summary: A type at an offset in another; for a scalar, its parent in the tree.
    examples: ["#llvm.tbaa_member<#llvm.tbaa_root, 0>"]
    parameters: {typeDesc: TBAANode, offset: int}
  tbaa_type_desc:
    class: TBAATypeDescriptorAttr
    summary: A type in that tree.
    examples: ['#llvm.tbaa_type_desc<id = "int", members = {<#llvm.tbaa_root, 0>}>']
    parameters: {id: str, members: List<TBAAMemberAttr>}
    traits: *aliased
    format: "`<` custom<TypeDescriptor>($id, $members) `>`"
  tbaa_tag:
    class: TBAATagAttr
    summary: An access to a value of `access_type`, at an offset in a value of `base_type`.
    examples:
      - >-
        #llvm.tbaa_tag<base_type = <id = "int", members = {<#llvm.tbaa_root, 0>}>,
        access_type = <id = "int", members = {<#llvm.tbaa_root, 0>}>, offset = 0>
    parameters:
      base_type: TBAATypeDescriptorAttr
      access_type: TBAATypeDescriptorAttr
      offset: int
      constant: DefaultValued<bool, false>
    traits: *aliased
    format: *struct

directives:
  TypeDescriptor:
    summary: '`id = "name", members = {<type, offset>, ...}`, in any order.'
    parameters: {id: parameter, members: parameter}
    module: odsgen.hooks.llvm.metadata

constraints:
  TBAANode: TBAARootAttr | TBAATypeDescriptorAttr
  AccessGroupArrayAttr: TypedArrayAttrBase<AccessGroupAttr, "LLVM dialect access group metadata array">
  AliasScopeArrayAttr: TypedArrayAttrBase<AliasScopeAttr, "LLVM dialect alias scope array">
  TBAATagArrayAttr: TypedArrayAttrBase<TBAATagAttr, "LLVM dialect TBAA tag metadata array">

traits:
  AccessGroupOpInterface: {summary: The op can be in `access_groups`.}
  AliasAnalysisOpInterface: {summary: "The op can have `alias_scopes`, `noalias_scopes` and `tbaa`."}

bases:
  Aliasing:
    attributes:
      access_groups: OptionalAttr<AccessGroupArrayAttr>
      alias_scopes: OptionalAttr<AliasScopeArrayAttr>
      noalias_scopes: OptionalAttr<AliasScopeArrayAttr>
      tbaa: OptionalAttr<TBAATagArrayAttr>
    traits: [AccessGroupOpInterface, AliasAnalysisOpInterface]

ops:
  intr.experimental.noalias.scope.decl:
    class: NoAliasScopeDeclOp
    summary: Marks where an alias scope begins, so that copying the code can copy the scope.
    examples: ['llvm.intr.experimental.noalias.scope.decl <id = "source", domain = <id = "copy">>']
    attributes: {scope: AliasScopeAttr}
    format: $scope attr-dict
