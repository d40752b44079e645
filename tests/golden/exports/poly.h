// The poly dialect, written by `odsgen export tablegen`.
// Each poly.GENERATOR.inc comes from: mlir-tblgen -gen-GENERATOR poly.td -I MLIR_INCLUDE_DIR

#ifndef POLY_DIALECT_H
#define POLY_DIALECT_H

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Dialect/Traits.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

// What the rules compute with, where MLIR has nothing of the same meaning.
#ifndef ODSGEN_RULES_H
#define ODSGEN_RULES_H
#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/SetVector.h"
#include "mlir/Support/DebugStringHelper.h"
#include <charconv>
#include <numeric>

namespace odsgen {
using namespace ::mlir;

/// An integer without bounds.
class Int {
public:
  Int() : Int(0) {}
  template <typename T, typename = std::enable_if_t<std::is_integral_v<T>>>
  Int(T value) : Int(APInt(64, value, std::is_signed_v<T>), std::is_signed_v<T>) {}
  Int(const APInt &value, bool isSigned = true)
      : bits(isSigned && value.getBitWidth() ? value.sextOrTrunc(value.getSignificantBits())
                                             : value.zextOrTrunc(value.getActiveBits() + 1)) {}
  explicit Int(StringRef digits) : Int(APInt(4 * digits.size() + 1, digits, 10)) {}
  explicit Int(IntegerAttr attribute)
      : Int(attribute.getValue(), !attribute.getType().isUnsignedInteger() && !attribute.getType().isSignlessInteger(1)) {}

  unsigned width() const { return bits.getBitWidth(); }
  APInt wrapped(unsigned width) const { return bits.sextOrTrunc(width); }
  explicit operator int64_t() const { return wrapped(64).getSExtValue(); }

#define ODSGEN_OPERATOR(Result, symbol, width_, value)                                                                 \
  friend Result operator symbol(const Int &left, const Int &right) {                                                   \
    APInt a = left.wrapped(width_), b = right.wrapped(width_);                                                         \
    return value;                                                                                                      \
  }
#define ODSGEN_WIDER std::max(left.width(), right.width()) + 1
  ODSGEN_OPERATOR(Int, +, ODSGEN_WIDER, a + b)
  ODSGEN_OPERATOR(Int, -, ODSGEN_WIDER, a - b)
  ODSGEN_OPERATOR(Int, *, left.width() + right.width(), a * b)
  ODSGEN_OPERATOR(Int, /, ODSGEN_WIDER, llvm::APIntOps::RoundingSDiv(a, b, APInt::Rounding::DOWN))
  ODSGEN_OPERATOR(Int, %, ODSGEN_WIDER, left - left / right * right)
  ODSGEN_OPERATOR(Int, &, ODSGEN_WIDER, a & b)
  ODSGEN_OPERATOR(Int, |, ODSGEN_WIDER, a | b)
  ODSGEN_OPERATOR(bool, ==, ODSGEN_WIDER, a == b)
  ODSGEN_OPERATOR(bool, !=, ODSGEN_WIDER, a != b)
  ODSGEN_OPERATOR(bool, <, ODSGEN_WIDER, a.slt(b))
  ODSGEN_OPERATOR(bool, <=, ODSGEN_WIDER, a.sle(b))
  ODSGEN_OPERATOR(bool, >, ODSGEN_WIDER, a.sgt(b))
  ODSGEN_OPERATOR(bool, >=, ODSGEN_WIDER, a.sge(b))
#undef ODSGEN_WIDER
#undef ODSGEN_OPERATOR

private:
  APInt bits; // As few as hold it in two's complement.
};

/// A float. One from an attribute computes in its own format; any other takes the format that it meets, or else f64.
class Float {
public:
  using Format = const llvm::fltSemantics *;
  Float(double number = 0, StringRef digits = "") : value(number), digits(digits) {}
  Float(const APFloat &number, bool hasFormat = false) : value(number), format(hasFormat ? &number.getSemantics() : nullptr) {}
  Float(const Int &integer) : value(0.0), digits(llvm::toString(integer.wrapped(integer.width()), 10, true)), isInteger(true) {}
  template <typename T, typename = std::enable_if_t<std::is_integral_v<T>>> Float(T integer) : Float(Int(integer)) {}

  APFloat in(const llvm::fltSemantics &wanted) const {
    if (isInteger || (!digits.empty() && APFloat::semanticsPrecision(wanted) > 53)) return APFloat(wanted, digits);
    APFloat rounded = value;
    bool isInexact;
    rounded.convert(wanted, APFloat::rmNearestTiesToEven, &isInexact);
    return rounded;
  }
  APFloat exact() const { return in(APFloat::IEEEquad()); }
  double nearest() const { return in(APFloat::IEEEdouble()).convertToDouble(); }

  /// The numbers, rounded to the widest format among them.
  template <typename List> static List met(List numbers) {
    Format common = nullptr;
    for (const Float &number : numbers) common = wider(common, number.format);
    for (Float &number : numbers) number = number.rounded(common);
    return numbers;
  }

  friend Float operator+(const Float &a, const Float &b) { return compute(a, b, std::plus<APFloat>()); }
  friend Float operator-(const Float &a, const Float &b) { return compute(a, b, std::minus<APFloat>()); }
  friend Float operator*(const Float &a, const Float &b) { return compute(a, b, std::multiplies<APFloat>()); }
  friend Float operator/(const Float &a, const Float &b) { return compute(a, b, std::divides<APFloat>()); }
  friend Float operator%(const Float &a, const Float &b) {
    return compute(a, b, [](APFloat rest, const APFloat &divisor) {
      rest.mod(divisor);
      return rest.isZero() ? APFloat::copySign(rest, divisor) : rest.isNegative() == divisor.isNegative() ? rest : rest + divisor;
    });
  }
  friend bool operator==(const Float &a, const Float &b) { return compare(a, b) == APFloat::cmpEqual; }
  friend bool operator!=(const Float &a, const Float &b) { return !(a == b); }
  friend bool operator<(const Float &a, const Float &b) { return compare(a, b) == APFloat::cmpLessThan; }
  friend bool operator<=(const Float &a, const Float &b) { return a < b || a == b; }
  friend bool operator>(const Float &a, const Float &b) { return b < a; }
  friend bool operator>=(const Float &a, const Float &b) { return b <= a; }

private:
  APFloat value;
  Format format = nullptr;
  std::string digits; // Of an integer, or of a literal that has more than a double.
  bool isInteger = false;

  /// Of two that each have numbers that the other lacks, neither is as wide as f32.
  static Format wider(Format first, Format second) {
    auto holds = [](Format wide, Format narrow) {
      return !narrow || wide == narrow || (wide && APFloat::semanticsHasInf(*wide) && APFloat::isRepresentableBy(*narrow, *wide));
    };
    return holds(first, second) ? first : holds(second, first) ? second : &APFloat::IEEEsingle();
  }
  /// A format without infinities leaves alone what lies beyond its range.
  Float rounded(Format to) const {
    bool spans = to && (APFloat::semanticsHasInf(*to) || abs(exact()) <= Float(APFloat::getLargest(*to)).exact());
    return spans && (APFloat::semanticsHasSignedRepr(*to) || nearest() > 0) ? Float(in(*to), true) : Float(nearest());
  }
  template <typename Operation> static Float compute(const Float &a, const Float &b, Operation operation) {
    Format common = wider(a.format, b.format);
    const llvm::fltSemantics &working = common && APFloat::semanticsPrecision(*common) > 53 ? *common : APFloat::IEEEdouble();
    APFloat result = operation(a.rounded(common).in(working), b.rounded(common).in(working));
    return Float(result.isNaN() ? APFloat::getQNaN(working) : result).rounded(common);
  }
  static APFloat::cmpResult compare(const Float &a, const Float &b) {
    Format common = wider(a.format, b.format);
    return a.rounded(common).exact().compare(b.rounded(common).exact());
  }
};

using Ints = SmallVector<Int>;
inline const Ints unranked = {Int(ShapedType::kDynamic) - 1};

/// Converts between MLIR's C++ types and those of rules, at any depth. It owns what an `ArrayRef` in a result points to.
class Converter {
public:
  bool fits = true; // False once a value was too wide, or of another class.
  llvm::BumpPtrAllocator memory;

  template <typename To, typename From> To to(const From &from) { return convert(from, static_cast<To *>(nullptr)); }

private:
  template <typename T, typename From> SmallVector<T> convert(const From &from, SmallVector<T> *) {
    SmallVector<T> items;
    for (const auto &item : from) items.push_back(to<T>(item));
    return items;
  }
  template <typename T, typename From> ArrayRef<T> convert(const From &from, ArrayRef<T> *) {
    return ArrayRef<T>(to<SmallVector<T>>(from)).copy(memory);
  }
  template <typename T, typename From> std::optional<T> convert(const From &from, std::optional<T> *) {
    if constexpr (std::is_same_v<From, std::nullopt_t>) return from;
    else return to<T>(from);
  }
  template <typename T, typename From> std::optional<T> convert(const std::optional<From> &from, std::optional<T> *) {
    return from ? std::optional<T>(to<T>(*from)) : std::nullopt;
  }
  StringRef convert(const std::string &from, StringRef *) { return StringRef(from).copy(memory); }
  template <typename To, typename From> To convert(const From &from, To *) {
    if constexpr (std::is_same_v<From, std::nullopt_t>) {
      return To();
    } else if constexpr (std::is_base_of_v<Type, To> || std::is_base_of_v<Attribute, To>) {
      using Handle = std::conditional_t<std::is_base_of_v<Type, To>, Type, Attribute>;
      if constexpr (std::is_base_of_v<Handle, From>) {
        To handle = llvm::dyn_cast_if_present<To>(Handle(from));
        fits &= handle || !from;
        return handle;
      }
      return To(); // An item of `[]`, as below.
    } else if constexpr (std::is_same_v<To, int64_t>) {
      fits &= Int(from).width() <= 64;
      return int64_t(from);
    } else if constexpr (std::is_same_v<To, APFloat>) {
      return Float(from).in(APFloat::IEEEdouble());
    } else if constexpr (std::is_same_v<To, double>) {
      return Float(from).nearest();
    } else if constexpr (std::is_enum_v<To> || std::is_enum_v<From>) {
      return To(uint64_t(from));
    } else if constexpr (std::is_constructible_v<To, From>) {
      return To(from);
    } else {
      return To();
    }
  }
};

template <typename To, typename From> To as(const From &from) { return Converter().to<To>(from); }

/// The type or attribute with these parameters; null, and no error, if it is not valid.
template <typename T, typename... Parameters, typename... Given> T checked(MLIRContext *context, const Given &...given) {
  Converter converter;
  std::tuple<Parameters...> parameters{converter.to<Parameters>(given)...};
  auto quiet = [&] {
    InFlightDiagnostic error = emitError(UnknownLoc::get(context));
    error.abandon();
    return error;
  };
  auto get = [&](auto... each) { return T::getChecked(function_ref<InFlightDiagnostic()>(quiet), each...); };
  return converter.fits ? std::apply(get, parameters) : T();
}

/// The same for a dialect's class, whose `verify` shows what it takes.
template <typename T, typename Error, typename... Parameters, typename... Given>
T make(LogicalResult (*)(Error, Parameters...), MLIRContext *context, const Given &...given) {
  return checked<T, MLIRContext *, Parameters...>(context, context, given...);
}

inline Type integerType(MLIRContext *context, const Int &width, StringRef name) {
  auto signedness = name == "signed" ? IntegerType::Signed : name == "unsigned" ? IntegerType::Unsigned : IntegerType::Signless;
  bool isValid = width >= 0 && width <= IntegerType::kMaxWidth && (signedness != IntegerType::Signless || name == "signless");
  return isValid ? IntegerType::get(context, int64_t(width), signedness) : Type();
}

template <typename... Types> Type namedAmong(MLIRContext *context, StringRef name) {
  Type found;
  ((found = name == debugString(Types::get(context)) ? Types::get(context) : found), ...);
  return found;
}

inline Type floatType(MLIRContext *context, StringRef name) {
  return namedAmong<Float4E2M1FNType, Float6E2M3FNType, Float6E3M2FNType, Float8E3M4Type, Float8E4M3Type, Float8E4M3B11FNUZType,
                    Float8E4M3FNType, Float8E4M3FNUZType, Float8E5M2Type, Float8E5M2FNUZType, Float8E8M0FNUType, BFloat16Type,
                    Float16Type, FloatTF32Type, Float32Type, Float64Type, Float80Type, Float128Type>(context, name);
}

inline Attribute integerAttr(Type type, const Int &value) {
  if (!type.isIntOrIndex()) return {};
  return IntegerAttr::get(type, value.wrapped(type.isIndex() ? 64 : type.getIntOrFloatBitWidth()));
}

inline Attribute floatAttr(Type type, const Float &value) {
  return isa<FloatType>(type) ? FloatAttr::get(type, value.in(cast<FloatType>(type).getFloatSemantics())) : Attribute();
}

template <typename Number> Attribute denseArray(Type element, const SmallVector<Number> &values) {
  if (!element.isIntOrFloat() || (element.getIntOrFloatBitWidth() % 8 && !element.isInteger(1))) return {};
  unsigned width = element.getIntOrFloatBitWidth(), bytes = llvm::divideCeil(width, 8);
  SmallVector<char> data(bytes * values.size());
  for (auto [at, value] : llvm::enumerate(values)) {
    APInt bits;
    if (auto type = dyn_cast<FloatType>(element)) bits = Float(value).in(type.getFloatSemantics()).bitcastToAPInt();
    else if constexpr (std::is_constructible_v<Int, Number>) bits = Int(value).wrapped(width);
    else return {};
    llvm::StoreIntToMemory(bits, reinterpret_cast<uint8_t *>(&data[at * bytes]), bytes);
  }
  return DenseArrayAttr::get(element, values.size(), data);
}

/// Floats that are read as integers keep their number, but not their values.
template <typename List> List denseValues(DenseArrayAttr array) {
  Type element = array.getElementType();
  unsigned width = element.getIntOrFloatBitWidth(), bytes = llvm::divideCeil(width, 8);
  List values;
  for (int64_t at = 0; at < array.getSize(); ++at) {
    APInt bits(width, 0);
    llvm::LoadIntFromMemory(bits, reinterpret_cast<const uint8_t *>(&array.getRawData()[at * bytes]), bytes);
    if (auto type = dyn_cast<FloatType>(element))
      values.push_back(as<typename List::value_type>(Float(APFloat(type.getFloatSemantics(), bits), true)));
    else
      values.push_back(Int(IntegerAttr::get(element, bits)));
  }
  return values;
}

inline Ints shapeOf(Type type) {
  return cast<ShapedType>(type).hasRank() ? as<Ints>(cast<ShapedType>(type).getShape()) : unranked;
}

template <typename T> SmallVector<T> flattened(const SmallVector<SmallVector<T>> &lists) {
  SmallVector<T> items;
  for (const auto &list : lists) items.append(list);
  return items;
}

/// Only as many as there are items for.
template <typename T> SmallVector<SmallVector<T>> grouped(const SmallVector<T> &list, ArrayRef<int32_t> sizes) {
  SmallVector<SmallVector<T>> groups;
  ArrayRef<T> rest = list;
  for (size_t size : sizes) {
    groups.emplace_back(rest.take_front(size));
    rest = rest.drop_front(groups.back().size());
  }
  return groups;
}

template <typename T> SmallVector<int32_t> sizesOf(const SmallVector<SmallVector<T>> &groups) {
  return llvm::map_to_vector(groups, [](const auto &group) { return int32_t(group.size()); });
}

template <typename T> SmallVector<T> slice(const SmallVector<T> &items, const Int &start, const Int &stop = INT64_MAX) {
  Int count = items.size();
  auto at = [&](const Int &index) { return items.begin() + int64_t(std::clamp<Int>(index < 0 ? index + count : index, 0, count)); };
  return SmallVector<T>(at(start), std::max(at(start), at(stop)));
}

template <typename T> SmallVector<T> reversed(const SmallVector<T> &items) { return SmallVector<T>(items.rbegin(), items.rend()); }

/// -0.0 comes before 0.0, and NaNs come last.
template <typename T> SmallVector<T> sorted(SmallVector<T> items) {
  llvm::stable_sort(items, [](const T &a, const T &b) {
    if constexpr (std::is_same_v<T, Float>)
      if (a == b) return a.exact().isNegative() && !b.exact().isNegative();
    return a < b || (a == a && b != b);
  });
  return items;
}

/// A NaN if there is one.
template <typename T> T greatest(const SmallVector<T> &items) { return sorted(items).back(); }
template <typename T> T least(const SmallVector<T> &items) {
  SmallVector<T> ordered = sorted(items);
  return ordered.back() == ordered.back() ? ordered.front() : ordered.back();
}

template <typename T> bool distinct(const SmallVector<T> &items) {
  for (auto item = items.begin(); item != items.end(); ++item)
    if (std::find(items.begin(), item, *item) != item) return false;
  return true;
}

inline Ints range(Int start, const Int &stop) {
  Ints items;
  for (; start < stop; start = start + 1) items.push_back(start);
  return items;
}

template <typename T> T sum(const SmallVector<T> &items) {
  return items.empty() ? T(0) : std::accumulate(items.begin() + 1, items.end(), items[0]);
}

template <typename T> T product(const SmallVector<T> &items) {
  return items.empty() ? T(1) : std::accumulate(items.begin() + 1, items.end(), items[0], std::multiplies<T>());
}

inline std::optional<Int> wholeNumber(const Float &number) {
  APFloat exact = number.exact();
  llvm::APSInt whole(exact.isInteger() && !exact.isZero() ? ilogb(exact) + 2 : 1, false);
  bool isExact;
  exact.convertToInteger(whole, APFloat::rmTowardZero, &isExact);
  return exact.isInteger() ? std::optional<Int>(Int(whole, true)) : std::nullopt;
}

inline std::optional<Int> power(Int base, Int exponent) {
  Int size = base < 0 ? 0 - base : base, result = 1;
  if (exponent < 0 || (Int(size.width()) - 2) * exponent >= 1 << 24) return std::nullopt;
  for (; exponent > 0; exponent = exponent / 2) {
    if (exponent % 2 == 1) result = result * base;
    if (exponent > 1) base = base * base;
  }
  return result;
}

inline std::optional<Int> ceilLog2(const Int &count) {
  return count > 0 ? std::optional<Int>((count - 1).width() - 1) : std::nullopt;
}

inline std::optional<Int> bitWidth(Type type) {
  Type scalar = getElementTypeOrSelf(type);
  return scalar.isIntOrFloat() ? std::optional<Int>(scalar.getIntOrFloatBitWidth()) : std::nullopt;
}

inline Type withElementType(Type type, Type element) {
  if (!isa<ShapedType>(type)) return element;
  bool isValid = isa<VectorType>(type)   ? VectorType::isValidElementType(element)
                 : isa<TensorType>(type) ? TensorType::isValidElementType(element)
                                         : BaseMemRefType::isValidElementType(element);
  return isValid ? cast<ShapedType>(type).clone(element) : Type();
}

/// Whether each could be the last, were all dynamic sizes and ranks known.
inline bool compatible(ArrayRef<Type> types) {
  return llvm::all_of(types, [&](Type type) {
    return getElementTypeOrSelf(type) == getElementTypeOrSelf(types.back()) && succeeded(verifyCompatibleShape(type, types.back()));
  });
}

inline bool haveOneEncoding(ArrayRef<Type> types) {
  SmallVector<Attribute> encodings;
  for (Type type : types)
    if (auto tensor = dyn_cast<RankedTensorType>(type)) encodings.push_back(tensor.getEncoding());
  return llvm::all_equal(encodings);
}

inline bool haveOneClass(ArrayRef<Type> types) {
  return llvm::all_equal(llvm::map_range(types, [](Type type) { return type.getTypeID(); }));
}

inline SmallVector<Type> flattenedTypes(Type tuple) {
  SmallVector<Type> types;
  cast<TupleType>(tuple).getFlattenedTypes(types);
  return types;
}

inline std::optional<Ints> strides(Type type) {
  auto memref = cast<MemRefType>(type);
  return memref.isStrided() ? std::optional(as<Ints>(memref.getStridesAndOffset().first)) : std::nullopt;
}

inline std::optional<Int> offset(Type type) {
  auto memref = cast<MemRefType>(type);
  return memref.isStrided() ? std::optional<Int>(memref.getStridesAndOffset().second) : std::nullopt;
}

inline SmallVector<std::string> keys(Attribute dictionary) {
  return llvm::map_to_vector(cast<DictionaryAttr>(dictionary), [](NamedAttribute entry) { return entry.getName().str(); });
}

/// The attribute of the `ConstantLike` op that defines the value.
inline Attribute constant(Value value) {
  Operation *op = value.getDefiningOp();
  if (!op || !op->hasTrait<OpTrait::ConstantLike>()) return {};
  ArrayRef<StringAttr> names = op->getName().getAttributeNames();
  return names.size() == 1 ? op->getAttr(names.front()) : op->getAttr("value");
}

inline std::optional<Int> constantInteger(Value value) {
  Attribute held = constant(value);
  if (auto splat = dyn_cast_if_present<SplatElementsAttr>(held)) held = splat.getSplatValue<Attribute>();
  return isa_and_present<IntegerAttr>(held) ? std::optional<Int>(cast<IntegerAttr>(held).getValue()) : std::nullopt;
}

inline Operation *lookup(Operation *user, Attribute symbol) {
  auto name = dyn_cast<StringAttr>(symbol);
  auto reference = name ? SymbolRefAttr::get(name) : dyn_cast<SymbolRefAttr>(symbol);
  return reference ? SymbolTable::lookupNearestSymbolFrom(user, reference) : nullptr;
}

template <typename Test> Operation *ancestorWith(Operation *op, Test test) {
  do op = op->getParentOp();
  while (op && !test(op));
  return op;
}

/// For a type's or attribute's `verify`, which is given no context.
inline MLIRContext *contextOf(function_ref<InFlightDiagnostic()> emitError) {
  InFlightDiagnostic error = emitError();
  MLIRContext *context = error.getUnderlyingDiagnostic()->getLocation().getContext();
  error.abandon();
  return context;
}

/// The keywords of an enum.
struct Cases {
  using Case = std::pair<StringRef, uint64_t>;
  StringRef name;
  std::vector<Case> cases;
  bool areBits = false;
  StringRef separator = "";
  bool printsGroups = false;

  std::optional<uint64_t> find(StringRef word) const {
    auto found = llvm::find_if(cases, [&](Case each) { return each.first == word; });
    return found == cases.end() ? std::nullopt : std::optional(found->second);
  }

  /// Bits that only a group has a name for are a number.
  std::string toText(uint64_t value) const {
    if (!areBits || !value) {
      auto found = llvm::find_if(cases, [&](Case each) { return each.second == value; });
      return found == cases.end() ? "" : found->first.str();
    }
    SmallVector<std::string> words;
    auto take = [&](auto &&from, bool groups) {
      for (auto [word, bits] : from)
        if (bits && (llvm::popcount(bits) > 1) == groups && (value & bits) == bits) {
          words.push_back(word.str());
          value &= ~bits;
        }
    };
    if (printsGroups) take(llvm::reverse(cases), true);
    take(cases, false);
    take(llvm::reverse(cases), true);
    if (value) words.push_back(std::to_string(value));
    return llvm::join(words, separator.empty() ? "|" : separator);
  }

  std::optional<uint64_t> fromText(StringRef text) const {
    if (!areBits || find(text)) return find(text);
    uint64_t value = 0, named = 0;
    for (Case each : cases) named |= each.second;
    for (size_t at = 0; !text.empty() && at <= text.size();) {
      StringRef word = text.slice(at, text.find_first_of(",|", at));
      uint64_t bits = find(word.trim()).value_or(0);
      if (!find(word.trim()) && (word.trim().getAsInteger(10, bits) || (bits & ~named) || toText(bits) != word.trim())) return std::nullopt;
      value |= bits;
      at += word.size() + 1;
    }
    return value;
  }
};

/// A value as IR would show it. In a message, a type stands in quotes and a dynamic size is `?`.
template <typename T> std::string text(const T &value, bool inMessage = false) {
  std::string shown;
  llvm::raw_string_ostream out(shown);
  if constexpr (std::is_same_v<T, bool>) {
    out << (value ? "true" : "false");
  } else if constexpr (std::is_integral_v<T> || std::is_same_v<T, Int>) {
    Int number = value;
    inMessage && number == ShapedType::kDynamic ? out << "?" : out << number.wrapped(number.width());
  } else if constexpr (std::is_same_v<T, Float>) {
    double number = value.nearest(), size = std::abs(number);
    bool isFixed = size == 0 || (size >= 1e-4 && size < 1e16);
    char digits[32];
    char *end = std::to_chars(digits, std::end(digits), number, isFixed ? std::chars_format::fixed : std::chars_format::scientific).ptr;
    out << (std::isnan(number) ? "nan" : StringRef(digits, end - digits)) << (isFixed && number == std::floor(number) ? ".0" : "");
  } else if constexpr (std::is_base_of_v<Type, T>) {
    out << (inMessage ? "'" : "") << value << (inMessage ? "'" : "");
  } else if constexpr (std::is_same_v<T, Operation *>) {
    out << value->getName();
  } else if constexpr (std::is_pointer_v<T>) {
    out << (std::is_same_v<T, Region *> ? "a region" : "a block");
  } else {
    out << value;
  }
  return shown;
}

template <typename T> std::string text(const SmallVector<T> &items, bool inMessage = false) {
  if constexpr (std::is_same_v<T, Int>)
    if (items == unranked) return "*";
  return llvm::join(llvm::map_to_vector(items, [&](const T &item) { return text(item, inMessage); }), ", ");
}
} // namespace odsgen
#endif // ODSGEN_RULES_H

// What rewrite rules and their passes need.
#ifndef ODSGEN_PATTERNS_H
#define ODSGEN_PATTERNS_H
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace odsgen {
/// The constant that the value is, or that each of its elements is.
inline Attribute scalarConstant(Value value) {
  Attribute held = value ? constant(value) : Attribute();
  auto splat = dyn_cast_if_present<SplatElementsAttr>(held);
  return splat && !splat.empty() ? splat.getSplatValue<Attribute>() : held;
}

inline std::optional<Int> integerValue(Value value) {
  auto held = dyn_cast_if_present<IntegerAttr>(scalarConstant(value));
  return held ? std::optional(Int(held)) : std::nullopt;
}

inline std::optional<Float> floatValue(Value value) {
  auto held = dyn_cast_if_present<FloatAttr>(scalarConstant(value));
  return held ? std::optional(Float(held.getValue(), true)) : std::nullopt;
}

/// A signless integer is read both ways. Zeros have signs.
template <typename Number> bool isNumber(Value value, const Number &number) {
  if (auto held = floatValue(value))
    return *held == Float(number) && held->exact().isNegative() == Float(number).exact().isNegative();
  auto held = dyn_cast_if_present<IntegerAttr>(scalarConstant(value));
  auto is = [&](bool isSigned) { return Number(Int(held.getValue(), isSigned)) == number; };
  return held && ((!held.getType().isUnsignedInteger() && is(true)) || (!held.getType().isSignedInteger() && is(false)));
}

/// An integer, a float or a splat, as the type requires; null if it has no such constant.
template <typename Number> Attribute numberAttr(const Number &number, Type type) {
  if (auto shaped = dyn_cast<ShapedType>(type)) {
    Attribute element = shaped.getElementType().isIntOrIndexOrFloat() ? numberAttr(number, shaped.getElementType()) : Attribute();
    return element && shaped.hasStaticShape() ? DenseElementsAttr::get(shaped, element) : Attribute();
  }
  if (isa<FloatType>(type)) return floatAttr(type, number);
  if constexpr (std::is_same_v<Number, Int>) return integerAttr(isa<IntegerType>(type) ? type : IndexType::get(type.getContext()), number);
  return {};
}

/// The first of the ops, each with the name of its attribute, that is valid; or else the last.
inline Value makeConstant(OpBuilder &builder, Location location, ArrayRef<std::pair<StringRef, StringRef>> holders, Attribute held, Type type) {
  ScopedDiagnosticHandler quiet(builder.getContext(), [](Diagnostic &) { return success(); });
  Operation *made = nullptr;
  for (auto [op, attribute] : holders) {
    if (made) made->destroy();
    OperationState state(location, op, {}, type, builder.getNamedAttr(attribute, held));
    made = Operation::create(state);
    if (succeeded(verify(made))) break;
  }
  return builder.insert(made)->getResult(0);
}

/// Applies the patterns until none matches. `Tag` tells one pass from another.
template <typename Tag, typename... Patterns> class PatternPass : public Pass {
public:
  PatternPass(StringRef argument, StringRef summary, std::optional<StringRef> anchor = std::nullopt)
      : Pass(TypeID::get<Tag>(), anchor), argument(argument), summary(summary) {}
  StringRef getName() const override { return argument; }
  StringRef getArgument() const override { return argument; }
  StringRef getDescription() const override { return summary; }

private:
  StringRef argument, summary;

  bool canScheduleOn(RegisteredOperationName name) const override { return !getOpName() || name.getStringRef() == *getOpName(); }
  std::unique_ptr<Pass> clonePass() const override { return std::make_unique<PatternPass>(argument, summary, getOpName()); }
  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    (patterns.add<Patterns>(&getContext()), ...);
    auto config = GreedyRewriteConfig().setUseTopDownTraversal().setMaxIterations(GreedyRewriteConfig::kNoLimit);
    if (failed(applyPatternsGreedily(getOperation(), std::move(patterns), config.setRegionSimplificationLevel(GreedySimplifyRegionLevel::Normal))))
      signalPassFailure();
  }
};
} // namespace odsgen
#endif // ODSGEN_PATTERNS_H

#include "poly.dialect-decls.inc"
#include "poly.enum-decls.inc"
namespace mlir::poly {
namespace type_traits {
template <typename T> struct CoefficientOf : ::mlir::TypeTrait::TraitBase<T, CoefficientOf> {};
}
namespace attribute_traits {
template <typename T> struct CoefficientOf : ::mlir::AttributeTrait::TraitBase<T, CoefficientOf> {};
}
class SchemeAttr;
}
#define GET_TYPEDEF_CLASSES
#include "poly.typedef-decls.inc"
#define GET_ATTRDEF_CLASSES
#include "poly.attrdef-decls.inc"
#define GET_OP_CLASSES
#include "poly.op-decls.inc"

#endif // POLY_DIALECT_H
