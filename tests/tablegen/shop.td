// A dialect with one of each thing that `mirlo import-dialect` treats in a way of its own. `remake.py` dumps it.

include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Dialect/Arith/IR/ArithBase.td"

def Shop : Dialect {
  let name = "shop";
  let summary = "Keeps stock";
  let cppNamespace = "::shop";
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
  let hasConstantMaterializer = 1;
}

// Enums

let cppNamespace = "::shop" in {
  def Size : I32EnumAttr<"Size", "How large a thing is",
      [I32EnumAttrCase<"Small", 0, "small">, I32EnumAttrCase<"Large", 1, "large">, I32EnumAttrCase<"Huge", 4, "2xl">]>;
  def Speed : I32Enum<"Speed", "How soon it arrives", [I32EnumCase<"Slow", 0, "slow">, I32EnumCase<"Fast", 1, "fast">]>;
  def Care : I32BitEnumAttr<"Care", "How to handle it", [I32BitEnumAttrCaseNone<"None", "none">,
      I32BitEnumAttrCaseBit<"Cold", 0, "cold">, I32BitEnumAttrCaseBit<"Dry", 1, "dry">]> {
    let genSpecializedAttr = 0;
  }
}
def SpeedAttr : EnumAttr<Shop, Speed, "speed"> { let assemblyFormat = "`<` $value `>`"; }
def CareAttr : EnumAttr<Shop, Care, "care">;

// Types and attributes

class Shop_Type<string name, string word> : TypeDef<Shop, name> { let mnemonic = word; }
class Shop_Attr<string name, string word, list<Trait> traits = []> : AttrDef<Shop, name, traits> { let mnemonic = word; }

def Shop_Key : Shop_Type<"Key", "key">;

def Shop_Box : Shop_Type<"Box", "box"> {
  let summary = "Holds things of one type";
  let parameters = (ins "::mlir::Type":$content, DefaultValuedParameter<"unsigned", "1">:$count);
  let assemblyFormat = "`<` $content (`,` $count^)? `>`";
  let genVerifyDecl = 1;
}

def Shop_Rack : Shop_Type<"Rack", "rack"> {
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape);
  let hasCustomAssemblyFormat = 1;
}

def Shop_Label : Shop_Attr<"Label", "label"> {
  let parameters = (ins StringRefParameter<>:$text, OptionalParameter<"RouteAttr">:$route, "Size":$size);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Shop_Route : Shop_Attr<"Route", "route"> {
  let parameters = (ins ArrayRefParameter<"int64_t">:$stops, ArrayRefParameter<"Speed">:$legs);
  let assemblyFormat = "`<` `[` $stops `]` `by` `[` $legs `]` `>`";
}

def Shop_Price : Shop_Attr<"Price", "price", [TypedAttrInterface]> {
  let parameters = (ins AttributeSelfTypeParameter<"">:$type, "int64_t":$cents);
  let assemblyFormat = "`<` $cents `>`";
}

def Shop_Plan : Shop_Attr<"Plan", "plan"> {
  let parameters = (ins "::mlir::AffineMap":$map);
  let assemblyFormat = "`<` $map `>`";
}

// Ops

def Shop_Goods : AnyTypeOf<[AnySignlessInteger, RankedTensorOf<[F32, I8]>, VectorOfAnyRankOf<[AnyFloat]>]>;
def Shop_Even : Type<And<[AnyInteger.predicate, CPred<"$_self.getIntOrFloatBitWidth() % 2 == 0">]>, "an even width">;

class Shop_Op<string name, list<Trait> traits = []> : Op<Shop, name, traits>;

def Shop_MixOp : Shop_Op<"mix", [Pure, Commutative, AllTypesMatch<["a", "b", "mixed"]>]> {
  let summary = "Mixes two lots";
  let arguments = (ins Shop_Goods:$a, Shop_Goods:$b,
      DefaultValuedAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">:$fastmath);
  let results = (outs Shop_Goods:$mixed);
  let assemblyFormat = "$a `,` $b (`fastmath` `` $fastmath^)? attr-dict `:` type($mixed)";
  let hasFolder = 1;
}

def Shop_SortOp : Shop_Op<"sort", [Pure, SameOperandsAndResultElementType]> {
  let arguments = (ins AnyTensor:$all, DefaultValuedOptionalAttr<BoolAttr, "false">:$stable);
  let results = (outs AnyTensor:$good, AnyTensor:$bad);
  let assemblyFormat = "operands attr-dict `:` functional-type(operands, results)";
}

def Shop_TakeOp : Shop_Op<"take", [TypesMatchWith<"it takes what the box holds", "box", "thing",
    "::llvm::cast<::shop::BoxType>($_self).getContent()">]> {
  let arguments = (ins Arg<Shop_Box, "", [MemRead, MemWrite]>:$box, Optional<Shop_Key>:$key, UnitAttr:$gently);
  let results = (outs AnyType:$thing);
  let assemblyFormat = "$box (`with` $key^)? (`gently` $gently^)? attr-dict `:` type($box)";
}

def Shop_ShipOp : Shop_Op<"ship", [AttrSizedOperandSegments, MemoryEffects<[MemWrite]>]> {
  let arguments = (ins Variadic<Shop_Goods>:$goods, Variadic<Index>:$to, Size:$size,
      DefaultValuedAttr<SpeedAttr, "Speed::Slow">:$speed, OptionalAttr<CareAttr>:$care, OptionalAttr<Shop_Label>:$label,
      DefaultValuedAttr<ConfinedAttr<I32Attr, [IntPositive, IntPowerOf2]>, "1">:$parcels);
  let assemblyFormat = [{
    $size (`(` $goods^ `:` type($goods) `)`)? `to` `[` $to `]`
    (`speed` $speed^)? (`care` $care^)? (`label` $label^)? attr-dict
  }];
  let hasVerifier = 1;
}

def Shop_StackOp : Shop_Op<"stack"> {
  let arguments = (ins Shop_Even:$height, DefaultValuedProp<I64Prop, "3">:$rows, UnitProp:$locked);
  let results = (outs Shop_Rack);
  let assemblyFormat = "$height (`rows` $rows^)? (`locked` $locked^)? attr-dict `:` functional-type($height, results)";
}

def Shop_CountOp : Shop_Op<"count", [Pure]> {
  let arguments = (ins Shop_Rack:$rack, OptionalAttr<Shop_Plan>:$plan);
  let results = (outs Index:$count);
  let assemblyFormat = "$rack (`by` $plan^)? attr-dict `:` type($rack)";
}

def Shop_ShiftOp : Shop_Op<"shift", [IsolatedFromAbove, Symbol, SingleBlockImplicitTerminator<"CloseOp">]> {
  let arguments = (ins SymbolNameAttr:$sym_name);
  let regions = (region SizedRegion<1>:$work);
  let assemblyFormat = "$sym_name attr-dict-with-keyword $work";
}

def Shop_CloseOp : Shop_Op<"close", [Terminator, HasParent<"ShiftOp">]> {
  let assemblyFormat = "attr-dict";
}

// These three have their syntax, a part of it, or a type in C++.

def Shop_AuditOp : Shop_Op<"audit"> {
  let arguments = (ins StrAttr:$by, StringProp:$remark);
  let hasCustomAssemblyFormat = 1;
}

def Shop_WeighOp : Shop_Op<"weigh"> {
  let arguments = (ins F32Attr:$grams);
  let assemblyFormat = "custom<Weight>($grams) attr-dict";
}

def Shop_WrapOp : Shop_Op<"wrap", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins AnyType:$thing);
  let results = (outs Shop_Box:$box);
  let assemblyFormat = "$thing attr-dict `:` type($thing)";
}
