//! What the name of a C++ class stands for.

use std::collections::HashMap;

use super::{Rule, Subject};
use crate::dialect::{name_of, owner};
use crate::importer::Importer;
use crate::records::cpp::{capture, plain, unqualified};
use crate::records::{Record, traits};

const TYPES: &[(&str, &str)] = &[
    ("Type", "any"),
    ("IntegerType", "integer"),
    ("IndexType", "index"),
    ("FloatType", "float"),
    ("BFloat16Type", "bf16"),
    ("FloatTF32Type", "tf32"),
    ("NoneType", "none"),
    ("FunctionType", "function"),
    ("TupleType", "tuple"),
    ("ComplexType", "complex"),
    ("VectorType", "vector"),
    ("FixedVectorType", "vector & fixed"),
    ("ScalableVectorType", "vector & scalable"),
    ("TensorType", "tensor"),
    ("RankedTensorType", "tensor & ranked"),
    ("UnrankedTensorType", "tensor & unranked"),
    ("BaseMemRefType", "memref"),
    ("MemRefType", "memref & ranked"),
    ("UnrankedMemRefType", "memref & unranked"),
    ("ShapedType", "shaped"),
    ("quant::QuantizedType", "!quant.uniform(any) | !quant.any(any) | !quant.calibrated(any)"),
];

const ATTRS: &[(&str, &str)] = &[
    ("Attribute", "any"),
    ("UnitAttr", "unit"),
    ("BoolAttr", "bool"),
    ("IntegerAttr", "number(integer | index)"),
    ("FloatAttr", "number(float)"),
    ("StringAttr", "string"),
    ("TypeAttr", "type"),
    ("TypedAttr", "typed"),
    ("ArrayAttr", "array"),
    ("DictionaryAttr", "dictionary"),
    ("SymbolRefAttr", "symbol_ref"),
    ("FlatSymbolRefAttr", "symbol"),
    ("AffineMapAttr", "affine_map"),
    ("IntegerSetAttr", "integer_set"),
    ("LocationAttr", "location"),
    ("ElementsAttr", "elements"),
    ("DenseArrayAttr", "dense_array"),
    ("DenseBoolArrayAttr", "dense_array(i1)"),
    ("DenseI8ArrayAttr", "dense_array(i8)"),
    ("DenseI16ArrayAttr", "dense_array(i16)"),
    ("DenseI32ArrayAttr", "dense_array(i32)"),
    ("DenseI64ArrayAttr", "dense_array(i64)"),
    ("DenseF32ArrayAttr", "dense_array(f32)"),
    ("DenseF64ArrayAttr", "dense_array(f64)"),
];

/// The classes whose rule admits more than they do.
pub(super) const WIDER_ATTRS: &[(&str, &str)] = &[
    ("DenseElementsAttr", "elements"),
    ("DenseIntElementsAttr", "elements(shaped(integer | index))"),
    ("DenseFPElementsAttr", "elements(shaped(float))"),
];

/// The ops, enums, interfaces, and types and attributes outside builtin, by the last names of their classes.
pub(crate) struct Classes<'a> {
    /// That of the dialect, where names are looked up first.
    namespace: String,
    by_name: HashMap<String, Vec<(String, Record<'a>)>>,
    /// The types that are a `ShapedType` to C++, though not to a rule.
    pub(crate) shaped: Vec<Record<'a>>,
}

impl<'a> Classes<'a> {
    pub(crate) fn of(dialect: Record<'a>) -> Self {
        let namespace = plain(dialect.text("cppNamespace").unwrap_or_default());
        let mut classes = Self { namespace, by_name: HashMap::new(), shaped: Vec::new() };
        let records = dialect.records();
        for item in records.instances("AttrOrTypeDef").filter(|&item| owner(item).map(name_of) != Some("builtin")) {
            classes.add(item, owner(item), item.text("cppClassName"));
            classes.shaped.extend(traits::has(item, "ShapedType::Trait").then_some(item));
        }
        for info in ["EnumInfo", "EnumAttrInfo"].into_iter().flat_map(|class| records.instances(class)) {
            classes.add(info, Some(info), info.text("className"));
            classes.add(
                info,
                Some(info),
                info.text("specializedAttrClassName").filter(|_| info.bit("genSpecializedAttr")),
            );
        }
        for interface in ["TypeInterface", "AttrInterface"].into_iter().flat_map(|class| records.instances(class)) {
            let name = interface.text("cppInterfaceName");
            let is_builtin = [TYPES, ATTRS].concat().iter().any(|(builtin, _)| Some(*builtin) == name);
            classes.add(interface, Some(interface), name.filter(|_| !is_builtin));
        }
        for op in records.instances("Op") {
            classes.add(op, Some(op), Some(op.name().split_once('_').map_or(op.name(), |(_, class)| class)));
        }
        classes
    }

    /// `scope` is the record that tells the namespace.
    fn add(&mut self, record: Record<'a>, scope: Option<Record>, name: Option<&str>) {
        let Some(name) = name else { return };
        let path = format!("{}::{name}", scope.and_then(|scope| scope.text("cppNamespace")).unwrap_or_default());
        self.by_name.entry(name.to_owned()).or_default().push((plain(&path), record));
    }

    /// What `class` is the C++ class of, as the dialect's code would see it.
    pub(crate) fn find(&self, class: &str) -> Option<Record<'a>> {
        let path = plain(class);
        let is_absolute = class.starts_with("::") || class.starts_with("mlir::");
        let scopes = std::iter::successors(Some(&*self.namespace), |scope| Some(scope.rsplit_once("::")?.0));
        let relative = scopes.filter(|_| !is_absolute).map(|scope| format!("{scope}::{path}"));
        let candidates = self.by_name.get(unqualified(&path))?;
        let named = |wanted: String| candidates.iter().find(|(path, _)| *path == wanted).map(|&(_, record)| record);
        relative.chain([path.clone()]).find_map(named)
    }
}

impl Importer<'_> {
    /// The rule for all that is of a C++ class.
    pub(crate) fn class_rule(&mut self, subject: Subject, class: &str) -> Option<Rule> {
        match (subject, self.classes.find(class)) {
            (_, None) => self.builtin_rule(subject, &plain(class)),
            (Subject::Type, Some(item)) if item.is_a("TypeDef") => self.item_rule(item),
            (Subject::Attr, Some(item)) if item.is_a("AttrDef") => self.item_rule(item),
            (Subject::Attr, Some(info)) if info.is_enum() => self.plain_enum(info),
            _ => None,
        }
    }

    pub(super) fn builtin_rule(&mut self, subject: Subject, class: &str) -> Option<Rule> {
        let tables: &[_] = if subject == Subject::Type { &[TYPES] } else { &[ATTRS, WIDER_ATTRS] };
        let listed = tables.iter().copied().flatten().find(|(name, _)| *name == class);
        let float =
            || capture("Float@Type", class).map(|kind| format!("f{kind}")).filter(|it| mirlo_spec::is_float(it));
        let rule = listed.map(|(_, rule)| Rule::from_table(rule));
        let rule = rule.or_else(|| float().filter(|_| subject == Subject::Type).map(Rule::Word))?;
        let others = if class == "ShapedType" { self.classes.shaped.clone() } else { Vec::new() };
        let others: Option<Vec<_>> = others.into_iter().map(|item| self.item_rule(item)).collect();
        Some(Rule::either([rule].into_iter().chain(others?)))
    }
}
