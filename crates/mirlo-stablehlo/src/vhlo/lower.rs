//! From the ops of stablehlo and func to those of VHLO.

use mirlo_core::registry::Trait;
use mirlo_core::{
    Attr, AttrRef, BlockRef, Dictionary, Ir, NameRef, NamedAttr, OpName, OpRef, Position, RegionRef, SideTable, Type,
    Value, ValueRef,
};
use mirlo_verify::{Context, VerifierHook};
use rustc_hash::FxHashMap;

use super::fault::{Fault, Outcome};
use super::field::Form;
use super::lower_items::{Items, Others};
use super::ops::{self, Row};
use super::{CAST, codes, encode, own_parameters};
use crate::artifact::{Error, Version};

/// A copy of `source` in the VHLO of `target`.
///
/// What is too young does not end the walk, so that the refusal can name the version that the whole module needs.
pub(crate) fn lower(source: &Ir, target: Version, others: Others) -> Result<Ir, Error> {
    let root = source.root();
    if root.name() != "builtin.module" || source.registry().dialect(super::NAME).is_none() {
        return Err(Fault::unportable(None, "it takes a builtin.module whose registry has StableHLO").at(root));
    }
    let (twins, forms, casts) = Default::default();
    let mut lowerer = Lowerer { items: Items::new(source.clone(), target, others), target, twins, forms, casts };
    let (mut is_mixed, mut too_young) = (false, None);
    for op in root.walk().skip(1) {
        is_mixed |= !lowerer.op(op).map_err(|fault| fault.at(op))?;
        too_young = lowerer.items.take_need().map(|need| (need, op)).or(too_young);
    }
    for op in root.walk().take_while(|_| is_mixed) {
        lowerer.cast_operands(op).map_err(|fault| fault.at(op))?;
        too_young = lowerer.items.take_need().map(|need| (need, op)).or(too_young);
    }
    if let Some((need, op)) = too_young {
        return Err(need.at(op));
    }
    if is_mixed {
        verify_behind_casts(source, &lowerer.items.ir)?;
    }
    Ok(lowerer.items.ir)
}

/// StableHLO's reader verifies while the casts are still there. An op that looks at where its operand comes from, as
/// a collective of sdy does for the sharding, then fails.
fn verify_behind_casts(source: &Ir, lowered: &Ir) -> Result<(), Error> {
    let context = &mut Context::new(lowered);
    for before in source.root().walk().filter(|op| op.regions().len() == 0) {
        let op = lowered.at(before.id());
        let has_cast = || !op.operands().map(Value::from).eq(before.operands().map(Value::from));
        if let Some(verifier) =
            op.definition().and_then(|it| it.extensions().get::<VerifierHook>()).filter(|_| has_cast())
        {
            verifier.rules().verify(op, context).map_err(|error| {
                let reason = format_args!("a reader sees its operands through casts, and then {}", error.message());
                Fault::unportable(None, reason).at(before)
            })?;
        }
    }
    Ok(())
}

struct Lowerer {
    items: Items,
    target: Version,
    /// For each name that was met, its twin if it has one.
    twins: SideTable<OpName, Option<Option<Twin>>>,
    /// The properties and attributes of a twin, for those of its op.
    forms: FxHashMap<(OpName, Option<Attr>, Dictionary), (Dictionary, Dictionary)>,
    /// What stands for a value on the other side: in VHLO if it is outside, and outside if it is in VHLO.
    casts: SideTable<Value, Option<Value>>,
}

#[derive(Clone, Copy)]
struct Twin {
    row: &'static Row,
    revision: usize,
    name: OpName,
}

impl Lowerer {
    /// Tells whether it has a twin. If not, it stays as it is.
    fn op(&mut self, op: OpRef<'_>) -> Outcome<bool> {
        let Some(twin) = self.twin(op)? else { return Ok(false) };
        if op.has_trait(Trait::Terminator) && !fits_its_function(op) {
            return Err(Fault::unportable(
                None,
                "it would come back as 'func.return', and its function has other results",
            ));
        }
        for feature in twin.row.features.iter().filter(|feature| self.target < feature.since) {
            if (feature.is_used_by)(op) {
                self.items.require(feature.since, |_| Some(feature.description.to_owned()));
            }
        }
        // The arguments of other blocks come from branches, which are of other dialects.
        let arguments = op.regions().filter_map(RegionRef::entry).flat_map(BlockRef::arguments);
        for value in arguments.chain(op.results()) {
            let ty = self.items.ty(value.ty().id())?;
            self.items.ir.set_type(value.id(), ty);
        }
        let key = (op.name().id(), op.properties().map(Attr::from), op.discardable_attributes().id());
        let (properties, attributes) = match self.forms.get(&key) {
            Some(&known) => known,
            None => self.form(op, twin).map(|form| *self.forms.entry(key).or_insert(form))?,
        };
        let ir = &mut self.items.ir;
        ir.rename_op(op.id(), twin.name);
        ir.set_properties(op.id(), properties.unless_empty());
        ir.set_discardable_attributes(op.id(), attributes);
        Ok(true)
    }

    fn twin(&mut self, op: OpRef<'_>) -> Outcome<Option<Twin>> {
        let name = op.name();
        if let Some(known) = self.twins[name.id()] {
            return Ok(known);
        }
        let is_twin = |stem: &str| stem == "return" || ops::OF_FUNC.contains(&stem) == (name.dialect() == "func");
        let twin = match name.dialect().as_bytes() {
            b"stablehlo" | b"func" => {
                let found = ops::find(name.without_dialect()).filter(|(_, stem)| is_twin(stem));
                let (row, stem) = found.ok_or_else(|| Fault::unportable(None, "VHLO has no such op"))?;
                self.items.require(row.revisions[0], |_| None);
                let revision = row.revisions.partition_point(|&since| since <= self.target).max(1);
                Some(Twin { row, revision, name: self.items.ir.op_name(format!("vhlo.{stem}_v{revision}")) })
            }
            b"vhlo" => return Err(Fault::unportable(None, "it is VHLO already, which mirlo reads only as bytecode")),
            _ if name == "builtin.module" => None,
            _ => self.items.allow_other(|_| None).map(|()| None)?,
        };
        Ok(*self.twins[name.id()].insert(twin))
    }

    fn form(&mut self, op: OpRef<'_>, twin: Twin) -> Outcome<(Dictionary, Dictionary)> {
        let (given, others) = self.spread(op, twin)?;
        let mut properties = Vec::new();
        for field in twin.row.all_fields() {
            let describe = || Some(format!("the attribute '{}'", field.name));
            let value = self.items.ir.at(given).get(field.name);
            if !field.is_in(twin.revision) {
                let is_lost = |value: &AttrRef<'_>| !field.is_implied(*value, self.items.ir.at(given));
                if let Some(value) = value.filter(is_lost).map(Attr::from).filter(|_| field.first > twin.revision) {
                    self.items.require(twin.row.revisions[field.first - 1], |_| describe());
                    // It may hold something that is younger still.
                    self.items.attr(value)?;
                }
                continue;
            }
            let value = match (value, field.absent) {
                (Some(value), _) => value.id(),
                (None, Some(absent)) => absent.value(&mut self.items.ir, given)?,
                (None, None) => return Err(Fault::unportable(describe(), "it is missing")),
            };
            let value = match field.form {
                Form::ApiVersion => encode::attr_record(&mut self.items.ir, codes::API_VERSION, &[Some(value)])?,
                _ => self.items.attr(value)?,
            };
            properties.push(NamedAttr { name: self.items.ir.name(field.name), value });
        }
        let mut attributes = others;
        for entry in &mut attributes {
            if properties.iter().any(|property| property.name == entry.name) {
                let culprit = format!("the attribute '{}'", self.items.ir.at(entry.name));
                return Err(Fault::unportable(Some(culprit), "VHLO has a property of that name"));
            }
            entry.value = self.items.attr(entry.value)?;
        }
        Ok((self.items.ir.dictionary(&properties)?, self.items.ir.dictionary(&attributes)?))
    }

    /// The values that `op` has for the fields of its twin, and its other properties and attributes.
    fn spread(&mut self, op: OpRef<'_>, twin: Twin) -> Outcome<(Dictionary, Vec<NamedAttr>)> {
        // Text cannot tell a property of a later revision from the attribute of that name that earlier ones may have.
        let is_field = |&(name, _): &(NameRef<'_>, _)| {
            let mut later = twin.row.fields.iter().filter(|field| (2..=twin.revision).contains(&field.first));
            later.any(|field| name == field.name) && op.property(name).is_none()
        };
        let attributes = op.discardable_attributes().iter();
        let others = attributes.clone().filter(|entry| !is_field(entry));
        let mut others: Vec<_> = others.map(|(name, value)| NamedAttr { name: name.id(), value: value.id() }).collect();
        let properties = op.properties().and_then(AttrRef::as_dictionary).into_iter().flat_map(|all| all.iter());
        let (ir, mut given) = (&mut self.items.ir, Vec::new());
        for (name, value) in properties.chain(attributes.filter(is_field)) {
            let entry = NamedAttr { name: name.id(), value: value.id() };
            if let Some(group) = twin.row.groups.iter().find(|group| name == group.property) {
                let malformed = || Fault::unportable(Some(format!("the attribute '{name}'")), "it is malformed");
                let parameters = own_parameters(value, group.mnemonic).ok_or_else(malformed)?;
                let present = group.fields.iter().zip(parameters).filter_map(|(field, &value)| Some((field, value?)));
                given.extend(present.map(|(field, value)| NamedAttr { name: ir.name(field.name), value }));
            } else if let Some(field) = twin.row.fields.iter().find(|field| name == field.name) {
                let is_set = field.form == Form::Flag && value == Attr::UNIT;
                given.push(if is_set { NamedAttr { value: Attr::TRUE, ..entry } } else { entry });
            } else {
                others.push(entry);
            }
        }
        Ok((ir.dictionary(&given)?, others))
    }

    /// Gives a twin operands of VHLO's types, and any other op those that it had.
    fn cast_operands(&mut self, op: OpRef<'_>) -> Outcome<()> {
        let has_twin = self.twins[op.name().id()].flatten().is_some();
        for (index, operand) in op.operands().enumerate() {
            let wanted = if has_twin { self.items.ty(operand.ty().id())? } else { operand.ty().id() };
            let ir = &mut self.items.ir;
            if ir.at(operand.id()).ty() != wanted {
                let cast = *self.casts[operand.id()].get_or_insert_with(|| cast(ir, operand, wanted));
                ir.set_operand(op.id(), index, cast);
            }
        }
        Ok(())
    }
}

/// Whether a return gives what its function does, if it is in one. Only func's own is verified to.
fn fits_its_function(op: OpRef<'_>) -> bool {
    let function = op.parent().filter(|parent| parent.name() == "func.func");
    let ty = function.and_then(|it| it.property("function_type")?.as_type()?.as_function());
    ty.is_none_or(|(_, results)| op.operand_types().map(Type::from).eq(results.iter().copied()))
}

/// Casts a value, just after its definition.
fn cast(ir: &mut Ir, value: ValueRef<'_>, ty: Type) -> Value {
    let after = value.defining_op().filter(|op| op.block().is_some()).map(|op| Position::After(op.id()));
    let position = after.or_else(|| Some(Position::Start(value.block()?.id()))).unwrap_or(Position::Detached);
    ir.builder(position).locate_at(value.location().id()).op(CAST).operands([value.id()]).results([ty]).value()
}
