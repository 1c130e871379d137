//! From VHLO's ops, whose types and attributes are [decoded](super::decode), to those of stablehlo and func.

use std::fmt::Display;

use mirlo_bytecode::{ReadError, ReadErrorKind};
use mirlo_core::{Attr, AttrKind, Dictionary, Ir, NamedAttr, Op, OpName, SideTable, Value, limits};
use rustc_hash::{FxHashMap, FxHashSet};

use super::field::{Field, Form};
use super::ops::{self, Row};
use super::{CAST, own_attr};

/// Raises every op in place, and removes the casts that stood between VHLO and other dialects.
pub(crate) fn raise(ir: &mut Ir) -> Result<(), ReadError> {
    let (vhlo, cast) = (ir.name(super::NAME), ir.op_name(CAST));
    let (mut raiser, mut casts) = (Raiser::default(), Vec::new());
    for op in ir.root().walk().map(Op::from).collect::<Vec<_>>() {
        if ir.at(op).dialect() == vhlo {
            raiser.op(ir, op).map_err(|error| {
                let (name, location) = (ir.at(op).name(), ir.at(op).location());
                ReadError::new(error.kind(), format_args!("'{name}' at {location}: {}", error.message()))
            })?;
        } else if ir.at(op).name() == cast {
            casts.push(op);
        }
    }
    casts.retain(|&op| op != ir.root().id() && ir.at(op).operand_types().eq(ir.at(op).result_types()));
    let mut waiting = FxHashSet::from_iter(casts.iter().copied());
    for op in casts {
        // One that comes before its source stays, so that a cycle keeps a member and no use moves twice.
        let is_early = ir.at(op).operands().filter_map(|it| it.defining_op()).any(|it| waiting.contains(&it.id()));
        waiting.remove(&op);
        if !is_early {
            let operands: Vec<_> = ir.at(op).operands().map(Value::from).collect();
            ir.replace_op(op, &operands)?;
        }
    }
    Ok(())
}

#[derive(Default)]
struct Raiser {
    twins: SideTable<OpName, Option<Twin>>,
    properties: FxHashMap<(OpName, Option<Attr>), Option<Attr>>,
    lists: FxHashMap<Attr, Attr>,
    /// How many elements the splats among the lists stood for.
    spelled_out: u64,
}

#[derive(Clone, Copy)]
struct Twin {
    row: &'static Row,
    revision: usize,
    name: OpName,
    is_return: bool,
}

impl Twin {
    fn of(ir: &mut Ir, name: OpName) -> Option<Self> {
        let name = ir.at(name).definition().and(str::from_utf8(ir.at(name).without_dialect()).ok())?;
        let (stem, revision) = name.rsplit_once("_v")?;
        let ((row, stem), revision) = (ops::find(stem.as_bytes())?, revision.parse().ok()?);
        let dialect = if ops::OF_FUNC.contains(&stem) { "func" } else { "stablehlo" };
        Some(Self { row, revision, name: ir.op_name(format!("{dialect}.{stem}")), is_return: stem == "return" })
    }
}

impl Raiser {
    /// Its parent must be raised already.
    fn op(&mut self, ir: &mut Ir, op: Op) -> Result<(), ReadError> {
        let key @ (name, properties) = (ir.at(op).name().id(), ir.at(op).properties().map(Attr::from));
        let twin = self.twins[name].or_else(|| Twin::of(ir, name));
        let twin = twin.ok_or_else(|| ReadError::new(ReadErrorKind::Unsupported, "VHLO has no such op"))?;
        self.twins[name] = Some(twin);
        let raised = match self.properties.get(&key) {
            Some(&known) => known,
            None => {
                let stored = properties.map_or(Some(Dictionary::EMPTY), |it| ir.at(it).as_dictionary().map(Into::into));
                let stored = stored.ok_or_else(|| malformed("its properties are not a dictionary"))?;
                let raised = self.all_properties(ir, twin, stored)?;
                *self.properties.entry(key).or_insert(raised.unless_empty())
            }
        };
        let ends_function = twin.is_return && ir.at(op).parent().is_some_and(|parent| parent.name() == "func.func");
        let name = if ends_function { ir.op_name("func.return") } else { twin.name };
        // In this order, attributes that are properties only under the new name join the others.
        ir.set_properties(op, raised);
        ir.rename_op(op, name);
        Ok(())
    }

    fn all_properties(&mut self, ir: &mut Ir, twin: Twin, stored: Dictionary) -> Result<Dictionary, ReadError> {
        let is_known =
            |name: &[u8]| twin.row.all_fields().any(|it| it.name.as_bytes() == name && it.is_in(twin.revision));
        if let Some((name, _)) = ir.at(stored).iter().find(|(name, _)| !is_known(name)) {
            return Err(malformed(format_args!("it has no property '{name}'")));
        }
        // Gives `None` for what StableHLO leaves out.
        let given = |ir: &Ir, field: &Field| match ir.at(stored).get(field.name) {
            None if field.is_in(twin.revision) => Err(malformed(format_args!("it lacks '{}'", field.name))),
            value => Ok(value.filter(|&value| !field.is_implied(value, ir.at(stored))).map(Attr::from)),
        };
        let mut entries = Vec::new();
        for field in twin.row.fields.iter().filter(|field| field.form != Form::Dropped) {
            if let Some(value) = given(ir, field)? {
                entries.push(NamedAttr { name: ir.name(field.name), value: self.field(ir, field, value)? });
            }
        }
        for group in twin.row.groups {
            let mut parameters = group.fields.iter().map(|field| given(ir, field)).collect::<Result<Vec<_>, _>>()?;
            if parameters.iter().all(Option::is_none) {
                continue;
            }
            for (field, parameter) in group.fields.iter().zip(&mut parameters) {
                let value = parameter.map(Ok).or_else(|| Some(field.absent?.value(ir, stored))).transpose()?;
                *parameter = value.map(|value| self.field(ir, field, value)).transpose()?;
            }
            entries
                .push(NamedAttr { name: ir.name(group.property), value: own_attr(ir, group.mnemonic, &parameters)? });
        }
        Ok(ir.dictionary(&entries)?)
    }

    /// A value of the wrong kind stays as it is, for the verifier to report.
    fn field(&mut self, ir: &mut Ir, field: &Field, value: Attr) -> Result<Attr, ReadError> {
        let symbol = |ir: &mut Ir, value: Attr| match ir.at(value).as_name().map(Into::into) {
            Some(root) => ir.intern_attr(AttrKind::SymbolRef { root, nested: &[] }),
            None => Ok(value),
        };
        Ok(match (field.form, ir.at(value).kind()) {
            (Form::Flag, _) if value == Attr::TRUE => Attr::UNIT,
            (Form::Symbol, _) => symbol(ir, value)?,
            (Form::List | Form::Symbols, _) if let Some(&known) = self.lists.get(&value) => known,
            (Form::Symbols, AttrKind::Array(names)) => {
                let mut symbols = names.to_vec();
                symbols.iter_mut().try_for_each(|name| symbol(ir, *name).map(|symbol| *name = symbol))?;
                *self.lists.entry(value).or_insert(ir.array_attr(&symbols)?)
            }
            (Form::List, AttrKind::Dense { .. }) => {
                let list = self.list(ir, value)?;
                *self.lists.entry(value).or_insert(list)
            }
            _ => value,
        })
    }

    fn list(&mut self, ir: &mut Ir, tensor: Attr) -> Result<Attr, ReadError> {
        let Some(dense) = ir.at(tensor).as_dense().filter(|it| it.integers().is_some()) else { return Ok(tensor) };
        self.spelled_out += if dense.is_splat() { dense.len() } else { 0 };
        if self.spelled_out > limits::SPELLED_SPLAT {
            let message = format_args!("splats stand for more dimensions than the limit of {}", limits::SPELLED_SPLAT);
            return Err(ReadError::new(ReadErrorKind::Limit, message));
        }
        let data: Vec<_> = (0..dense.len()).flat_map(|index| dense.element_bytes(index)).copied().collect();
        Ok(ir.intern_attr(AttrKind::DenseArray { element: dense.element_type().id(), data: &data })?)
    }
}

fn malformed(message: impl Display) -> ReadError {
    ReadError::new(ReadErrorKind::Malformed, message)
}
