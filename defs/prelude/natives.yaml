# The runtime's classes, as rules see them. Each is also a constraint.
odsgen: 1

natives:
  Type: {summary: any type}
  IntegerType:
    summary: integer
    extends: Type
    fields: {width: int, signedness: str, is_signless: bool, is_signed: bool, is_unsigned: bool}
    get: {width: int, signedness: 'DefaultValued<str, "signless">'}
  IndexType: {summary: index, extends: Type, get: {}}
  FloatType: {summary: floating-point, extends: Type, fields: {width: int, name: str}, get: {name: str}}
  NoneType: {summary: none type, extends: Type, get: {}}
  ComplexType: {summary: complex-type, extends: Type, fields: {element_type: Type}, get: {element_type: Type}}
  TupleType: {summary: tuple, extends: Type, fields: {types: Types}, get: {types: Types}}
  FunctionType:
    summary: function type
    extends: Type
    fields: {inputs: Types, results: Types}
    get: {inputs: Types, results: Types}
  OpaqueType:
    summary: opaque type
    extends: Type
    fields: {dialect: str, data: str}
    get: {dialect: str, data: str}
    generic: OpaqueTypeOf
  ShapedType:
    summary: shaped type
    extends: Type
    fields: {element_type: Type, has_rank: bool, has_static_shape: bool}
  TensorType: {summary: tensor, extends: ShapedType}
  RankedTensorType:
    summary: ranked tensor
    extends: TensorType
    fields: {shape: List<int>, encoding: Optional<Attribute>}
    get: {shape: List<int>, element_type: Type, encoding: Optional<Attribute>}
  UnrankedTensorType: {summary: unranked tensor, extends: TensorType, get: {element_type: Type}}
  VectorType:
    summary: vector
    extends: ShapedType
    fields: {shape: List<int>, scalable_dims: List<bool>}
    get: {shape: List<int>, element_type: Type}
  BaseMemRefType: {summary: ranked or unranked memref, extends: ShapedType, fields: {memory_space: Optional<Attribute>}}
  MemRefType:
    summary: memref
    extends: BaseMemRefType
    fields: {shape: List<int>, layout: Optional<Attribute>}
    get: {shape: List<int>, element_type: Type, layout: Optional<Attribute>, memory_space: Optional<Attribute>}
  UnrankedMemRefType:
    summary: unranked memref
    extends: BaseMemRefType
    get: {element_type: Type, memory_space: Optional<Attribute>}

  Attribute: {summary: any attribute}
  TypedAttr: {summary: TypedAttr instance, extends: Attribute, fields: {type: Type}}
  IntegerAttr:
    summary: arbitrary integer attribute
    extends: TypedAttr
    fields: {value: int, signed: int, unsigned: int}
    get: {type: Type, value: int}
    unwraps: value
  BoolAttr:
    summary: bool attribute
    extends: IntegerAttr
    fields: {value: bool}
    get: {value: bool}
    unwraps: value
  FloatAttr:
    summary: float attribute
    extends: TypedAttr
    fields: {value: float, bits: int}
    get: {type: Type, value: float}
    unwraps: value
  StringAttr: {summary: string attribute, extends: TypedAttr, fields: {value: str}, get: {value: str}, unwraps: value}
  UnitAttr: {summary: unit attribute, extends: Attribute, get: {}}
  TypeAttr: {summary: any type attribute, extends: Attribute, fields: {value: Type}, get: {value: Type}, unwraps: value}
  ArrayAttr:
    summary: array attribute
    extends: Attribute
    fields: {elements: Attributes}
    get: {elements: Attributes}
    unwraps: elements
  DictionaryAttr: {summary: dictionary of named attribute values, extends: Attribute}
  SymbolRefAttr:
    summary: symbol reference attribute
    extends: Attribute
    fields: {root: str, nested: List<str>}
    get: {root: str}
    unwraps: root
  DenseArrayAttr:
    summary: dense array attribute
    extends: Attribute
    fields: {element_type: Type, values: List<int>}
    get: {element_type: Type, values: List<float>}
    unwraps: values
  ElementsAttr: {summary: constant vector/tensor attribute, extends: TypedAttr}
  DenseElementsAttr: {summary: dense elements attribute, extends: ElementsAttr, fields: {is_splat: bool}}
  SparseElementsAttr: {summary: sparse elements attribute, extends: ElementsAttr}
  DenseResourceElementsAttr: {summary: dense resource elements attribute, extends: ElementsAttr}
  OpaqueAttr: {summary: opaque attribute, extends: TypedAttr, fields: {dialect: str, data: str}}
  LayoutAttr: {summary: memref layout, extends: Attribute}
  StridedLayoutAttr:
    summary: strided layout
    extends: LayoutAttr
    fields: {strides: List<int>, offset: int}
    get: {offset: int, strides: List<int>}
  AffineMapAttr:
    summary: AffineMap attribute
    extends: LayoutAttr
    fields:
      value.num_dims: int
      value.num_symbols: int
      value.num_results: int
      value.is_identity: bool
      value.is_permutation: bool
      value.is_projected_permutation: bool
  IntegerSetAttr:
    summary: IntegerSet attribute
    extends: Attribute
    fields: {value.num_dims: int, value.num_symbols: int}
  DistinctAttr: {summary: distinct attribute, extends: Attribute}
  Location: {summary: location attribute, extends: Attribute}

  Value:
    summary: any value
    fields:
      defining_op: Optional<Operation>
      parent_block: Optional<Block>
      index: int
      has_uses: bool
      users: List<Operation>
  Block:
    summary: any successor
    fields:
      arguments: Values
      operations: List<Operation>
      last_op: Optional<Operation>
      parent_op: Optional<Operation>
  Region:
    summary: any region
    fields: {blocks: List<Block>, parent_op: Optional<Operation>}
  Operation:
    summary: any op
    fields:
      name: str
      operands: Values
      results: Values
      regions: List<Region>
      parent_op: Optional<Operation>
      parent_block: Optional<Block>
      next_op: Optional<Operation>
      is_registered: bool
