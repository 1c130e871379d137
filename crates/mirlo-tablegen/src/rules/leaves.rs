//! The C++ conditions that are recognised. They are matched in their [plain](crate::records::cpp::plain) spelling.

use super::{Rule, Subject};
use crate::records::cpp::capture;

/// A condition and its rule. An `@` in both is the same integer.
type Table = &'static [(&'static str, &'static str)];

const TYPES: Table = &[
    ("$_self.isSignlessInteger()", "signless"),
    ("$_self.isSignedInteger()", "signed"),
    ("$_self.isUnsignedInteger()", "unsigned"),
    ("$_self.isInteger()", "integer"),
    ("$_self.isSignlessInteger(@)", "i@"),
    ("$_self.isSignedInteger(@)", "si@"),
    ("$_self.isUnsignedInteger(@)", "ui@"),
    ("$_self.isInteger(@)", "i@ | si@ | ui@"),
    ("$_self.isIndex()", "index"),
    ("$_self.isF@()", "f@"),
    ("$_self.isBF16()", "bf16"),
    ("$_self.isTF32()", "tf32"),
    ("$_self.isIntOrIndex()", "integer | index"),
    ("$_self.isIntOrFloat()", "integer | float"),
    ("$_self.isIntOrIndexOrFloat()", "integer | index | float"),
    ("$_self.isSignlessIntOrIndex()", "signless | index"),
    ("$_self.isSignlessIntOrFloat()", "signless | float"),
    ("$_self.isSignlessIntOrIndexOrFloat()", "signless | index | float"),
    ("$_self.hasTrait<ValueSemantics>()", "tensor | vector"),
    ("$_self.hasRank()", "ranked"),
    ("$_self.hasStaticShape()", "static"),
    ("$_self.isScalable()", "scalable"),
    ("!$_self.isScalable()", "fixed"),
    ("$_self.getRank()==@", "rank(@)"),
    ("$_self.getRank()>=@", "rank(@..)"),
    ("$_self.getRank()<=@", "rank(0..@)"),
    ("$_self.getRank()>0", "rank(1..)"),
];

const ATTRS: Table = &[
    ("$_self.getInt()==@", "@"),
    ("$_self.getInt()>=@", "@.."),
    ("$_self.getInt()<=@", "..@"),
    ("!$_self.getValue().isNegative()", "0.."),
    ("$_self.getValue().isStrictlyPositive()", "1.."),
    ("$_self.getValue().isNegative()", "..-1"),
    ("$_self.getValue().eq(APInt(32,@))", "@"),
    ("$_self.getValue().eq(APInt(64,@))", "@"),
];

/// The expressions for a type inside a subject, and the word that applies a rule to it.
const PARTS: &[(Subject, &str, &str)] = &[
    (Subject::Type, "cast<ShapedType>($_self).getElementType()", "shaped"),
    (Subject::Type, "cast<VectorType>($_self).getElementType()", "vector"),
    (Subject::Type, "cast<TensorType>($_self).getElementType()", "tensor"),
    (Subject::Type, "cast<MemRefType>($_self).getElementType()", "memref"),
    (Subject::Type, "cast<ComplexType>($_self).getElementType()", "complex"),
    (Subject::Attr, "cast<IntegerAttr>($_self).getType()", "number"),
    (Subject::Attr, "cast<FloatAttr>($_self).getType()", "number"),
    (Subject::Attr, "cast<TypeAttr>($_self).getValue()", "type"),
    (Subject::Attr, "cast<TypedAttr>($_self).getType()", "typed"),
    (Subject::Attr, "cast<ElementsAttr>($_self).getType()", "elements"),
    (Subject::Attr, "cast<DenseElementsAttr>($_self).getType()", "elements"),
    (Subject::Attr, "cast<DenseIntElementsAttr>($_self).getType()", "elements"),
    (Subject::Attr, "cast<DenseFPElementsAttr>($_self).getType()", "elements"),
    // The type of elements needs no cast.
    (Subject::Type, "$_self.getElementType()", "shaped"),
];

/// The rule for a condition on `$_self` itself.
pub(super) fn rule(subject: Subject, condition: &str) -> Option<Rule> {
    let condition = without_casts(condition);
    let number = |text: &str| text.parse::<i64>().ok();
    if let Some(values) = capture("is_contained({@},$_self.getInt())", &condition) {
        return values
            .split(',')
            .map(|value| number(value).map(Rule::word))
            .collect::<Option<Vec<_>>>()
            .map(Rule::either);
    }
    let table = if subject == Subject::Type { TYPES } else { ATTRS };
    table.iter().find_map(|(template, rule)| {
        let value = capture(template, &condition).filter(|value| !template.contains('@') || number(value).is_some())?;
        Some(Rule::from_table(&rule.replace('@', value)))
    })
}

/// If `code` looks only at a type inside its subject: the word for that type, and the same code with it as `$_self`.
pub(super) fn part(subject: Subject, code: &str) -> Option<(&'static str, String)> {
    let uses = code.matches("$_self").count();
    let is_only_use = |part: &str| uses > 0 && code.matches(part).count() == uses;
    let (_, part, head) = PARTS.iter().find(|(of, part, _)| *of == subject && is_only_use(part))?;
    Some((head, code.replace(part, "$_self")))
}

/// `code` without the casts to builtin classes whose methods mean the same wherever they are called.
pub(crate) fn without_casts(code: &str) -> String {
    const CLASSES: [&str; 6] =
        ["ShapedType", "VectorType", "TensorType", "RankedTensorType", "MemRefType", "IntegerAttr"];
    CLASSES.iter().fold(code.to_owned(), |code, class| code.replace(&format!("cast<{class}>($_self)"), "$_self"))
}
