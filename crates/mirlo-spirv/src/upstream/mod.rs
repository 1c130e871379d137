//! From the faithful form to upstream's: debug information goes, control flow gets regions, and what upstream has no
//! way to say is refused.

mod check;
mod constants;
mod exits;
mod function;
mod phis;
mod structure;
mod types;

use mirlo_core::{Attr, AttrRef, Ir, Name, Op, OpRef, Position};
use mirlo_verify::Error;
use rustc_hash::FxHashMap;

use crate::ModuleRef;
use crate::dialect::annotations::{self, LINE, NAME};
use crate::dialect::{FAITHFUL, GENERATOR, OpKind, items};
use crate::error::{Result, bail, ensure, fault};
use crate::grammar::{EnumKind, Role, Section, opcode};

/// Turns a verified module into the form that MLIR 22 has. `op` is a `spirv.module`, or holds one and nothing else.
///
/// Selections and loops become regions. Names of values and members, lines, sources and instructions without semantics
/// are dropped, and so are blocks that nothing leads to. A module that is in this form already stays as it is.
///
/// # Errors
/// At the first op that upstream has no way to say. The module is then partly converted, and may not verify.
pub fn to_upstream_form(ir: &mut Ir, op: Op) -> Result<(), Error> {
    let (module, is_faithful) = ModuleRef::find(ir.at(op)).map(|view| (view.op().id(), view.is_faithful()))?;
    let mut pass =
        Pass { ir, culprit: module, is_faithful, symbols: FxHashMap::default(), types: types::Converted::default() };
    let converted = pass.module(module).and_then(|()| check::module(pass.ir.at(module), &mut pass.culprit));
    converted.map_err(|why| {
        let culprit = pass.ir.at(pass.culprit);
        let holder = [culprit].into_iter().chain(culprit.ancestors()).find_map(OpRef::symbol_name);
        let place =
            holder.map(|name| format!("{} @{name} ", if culprit.symbol_name().is_some() { "for" } else { "in" }));
        Error::new(culprit, format_args!("{}has no upstream form: it {why}", place.unwrap_or_default()))
    })
}

struct Pass<'a> {
    ir: &'a mut Ir,
    /// The op that a fault is blamed on.
    culprit: Op,
    is_faithful: bool,
    symbols: FxHashMap<Name, Op>,
    types: types::Converted,
}

/// What becomes of an op of the module.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Kept,
    /// Upstream's writer needs it after the functions.
    Last,
    /// Upstream repeats it in each function that uses it.
    Inlined,
    Dropped,
}

fn fate(op: OpRef<'_>) -> Fate {
    match OpKind::of(op) {
        Some(OpKind::Type) => Fate::Dropped,
        Some(OpKind::GlobalConstant) => Fate::Inlined,
        Some(OpKind::Instruction(definition)) => match definition.role {
            _ if definition.is_remark() => Fate::Dropped,
            _ if definition.opcode() == opcode::SPEC_CONSTANT_OP => Fate::Inlined,
            Role::Global(Section::Imports | Section::Strings | Section::Sources | Section::Processes) => Fate::Dropped,
            Role::Global(Section::EntryPoints | Section::ExecutionModes) => Fate::Last,
            _ => Fate::Kept,
        },
        _ => Fate::Kept,
    }
}

impl Pass<'_> {
    fn module(&mut self, module: Op) -> Result {
        let Some(body) = self.ir.at(module).body().map(Into::into) else { return Ok(()) };
        let ops: Vec<(Op, Fate)> = self.ir.at(module).region(0).ops().map(|op| (op.id(), fate(op))).collect();
        self.rename_entry_points(module)?;
        for op in self.ir.at(module).region(0).ops() {
            self.symbols.extend(op.symbol_name().map(|name| (name.id(), op.id())));
            op.property("type").and_then(AttrRef::as_type).into_iter().for_each(|ty| self.types.offer(ty));
        }
        for &(op, fate) in &ops {
            self.culprit = op;
            match (fate, OpKind::of(self.ir.at(op))) {
                (Fate::Kept, Some(OpKind::Function | OpKind::Graph)) => self.function(op)?,
                (Fate::Kept, _) => self.global(op)?,
                (Fate::Last, _) => self.ir.move_op(op, Position::End(body)),
                (_, Some(OpKind::Type)) => {
                    ensure!(!has_decorations(self.ir.at(op)), "decorates a type other than a struct")
                }
                _ => {}
            }
        }
        for &(op, _) in ops.iter().filter(|(_, fate)| matches!(fate, Fate::Inlined | Fate::Dropped)) {
            self.culprit = op;
            if self.ir.at(op).attribute("built_in").is_some() {
                self.workgroup_size(module, op)?;
            }
        }
        ops.iter()
            .filter(|(_, fate)| matches!(fate, Fate::Inlined | Fate::Dropped))
            .try_for_each(|&(op, _)| self.ir.erase_op(op))?;
        for name in [FAITHFUL, GENERATOR] {
            self.ir.remove_attribute(module, name);
        }
        Ok(())
    }

    /// A variable or a specialisation constant.
    fn global(&mut self, op: Op) -> Result {
        self.strip(op);
        self.convert_type_property(op, "type")
    }

    /// Takes away the name and the line.
    #[inline]
    fn strip(&mut self, op: Op) {
        if !self.ir.at(op).discardable_attributes().is_empty() {
            for name in [NAME, LINE] {
                self.ir.remove_attribute(op, name);
            }
        }
    }

    /// Upstream names an entry point after its function, so the function takes its name.
    fn rename_entry_points(&mut self, module: Op) -> Result {
        let (mut wanted, mut points) = (FxHashMap::<Name, Name>::default(), Vec::new());
        for op in self.ir.at(module).region(0).ops() {
            let is_entry = OpKind::instruction(op)
                .is_some_and(|own| matches!(own.opcode(), opcode::ENTRY_POINT | opcode::GRAPH_ENTRY_POINT));
            let Some(function) = op.property("fn").and_then(AttrRef::as_flat_symbol).filter(|_| is_entry) else {
                continue;
            };
            let name = op.attribute(NAME).and_then(AttrRef::as_name).unwrap_or(function);
            self.culprit = op.id();
            ensure!(
                *wanted.entry(function.id()).or_insert(name.id()) == name.id(),
                "gives @{function} a second name, '{name}'"
            );
            points.push((op.id(), function.id(), name.id()));
        }
        points.iter().for_each(|&(point, ..)| self.strip(point));
        wanted.retain(|old, new| old != new);
        if wanted.is_empty() {
            return Ok(());
        }
        // Any other symbol of that name makes way.
        let mut symbols: FxHashMap<Name, Op> =
            self.ir.at(module).symbols().map(|(name, op)| (name.id(), op.id())).collect();
        let mut owners = FxHashMap::default();
        for (point, function, name) in points {
            self.culprit = point;
            ensure!(!self.ir.at(name).is_empty(), "has an empty name");
            ensure!(
                *owners.entry(name).or_insert(function) == function,
                "shares the name '{}' with another function",
                self.ir.at(name)
            );
            if let Some(&holder) = symbols.get(&name).filter(|_| name != function && !wanted.contains_key(&name)) {
                let stem = self.ir.at(name).to_vec();
                let mut candidates =
                    (0..).map(|number| self.ir.name([&stem[..], format!("_{number}").as_bytes()].concat()));
                let free =
                    candidates.find(|free| !symbols.contains_key(free) && wanted.values().all(|taken| taken != free));
                if let Some(free) = free {
                    wanted.insert(name, free);
                    symbols.insert(free, holder);
                }
            }
        }
        self.rename(module, &wanted)
    }

    fn rename(&mut self, module: Op, renamed: &FxHashMap<Name, Name>) -> Result {
        let ops: Vec<Op> =
            self.ir.at(module).walk().skip(1).filter(|op| op.properties().is_some()).map(Op::from).collect();
        for op in ops {
            let properties =
                self.ir.at(op).properties().and_then(AttrRef::as_dictionary).map(|all| all.entries().to_vec());
            for entry in properties.unwrap_or_default() {
                let key = self.ir.at(entry.name).to_vec();
                let symbol = self
                    .ir
                    .at(entry.value)
                    .as_name()
                    .filter(|_| key == b"sym_name")
                    .and_then(|name| renamed.get(&name.id()));
                let value = symbol.map_or_else(|| self.renamed(entry.value, renamed), |&name| Ok(name.into()))?;
                if value != entry.value {
                    self.ir.set_property(op, key, value)?;
                }
            }
        }
        Ok(())
    }

    /// A reference, or an array of them, with the new names.
    fn renamed(&mut self, attr: Attr, renamed: &FxHashMap<Name, Name>) -> Result<Attr> {
        let new_name =
            |attr: AttrRef<'_>| renamed.get(&attr.as_flat_symbol()?.id()).map(|&new| attr.ir().at(new).to_vec());
        if let Some(name) = new_name(self.ir.at(attr)) {
            return Ok(self.ir.symbol_attr(name));
        }
        let Some(all) = self.ir.at(attr).as_array().filter(|all| all.clone().any(|own| new_name(own).is_some())) else {
            return Ok(attr);
        };
        let all: Vec<(Attr, Option<Vec<u8>>)> = all.map(|own| (own.id(), new_name(own))).collect();
        let all: Vec<Attr> =
            all.into_iter().map(|(old, name)| name.map_or(old, |name| self.ir.symbol_attr(name))).collect();
        Ok(self.ir.array_attr(&all)?)
    }

    /// A constant that is the `WorkgroupSize` overrides the `LocalSize` of each entry point, so it can become that.
    fn workgroup_size(&mut self, module: Op, constant: Op) -> Result {
        let op = self.ir.at(constant);
        let is_size = op.attribute("built_in").and_then(AttrRef::as_bytes) == Some(b"WorkgroupSize");
        let sizes =
            op.property("value").and_then(AttrRef::as_dense).and_then(|sizes| sizes.integers()).filter(|_| is_size);
        let sizes: Vec<i128> = sizes.ok_or_else(|| fault!("{}", check::BUILT_IN_CONSTANT))?.take(4).collect();
        let (Some(view), Some(body), &[x, y, z]) =
            (ModuleRef::of(self.ir.at(module)), self.ir.at(module).body(), &sizes[..])
        else {
            bail!("needs three sizes");
        };
        let has_size =
            |model: &str| model == "Kernel" || ["Compute", "Task", "Mesh"].iter().any(|part| model.contains(part));
        let points = view.entry_points().filter(|point| point.model.name().is_some_and(has_size));
        let (mut functions, body) =
            (points.filter_map(|point| point.op.property("fn").map(Attr::from)).collect::<Vec<_>>(), body.id());
        functions.dedup();

        const LOCAL_SIZE: u32 = 17;
        let mode = items::enum_attr(self.ir, EnumKind::named("ExecutionMode"), LOCAL_SIZE)?;
        let values = [x, y, z].map(|size| items::word_attr(self.ir, size as u32));
        let values = self.ir.array_attr(&values)?;
        let old = self.ir.at(body).ops().filter(|op| op.property("execution_mode").is_some_and(|own| own == mode));
        let mut old: FxHashMap<Attr, Op> = old.filter_map(|op| Some((op.property("fn")?.id(), op.id()))).collect();
        for function in functions {
            let op = old.entry(function).or_insert_with(|| {
                let mut builder = self.ir.builder(Position::End(body));
                builder.op("spirv.ExecutionMode").property("fn", function).property("execution_mode", mode).build()
            });
            self.ir.set_property(*op, "values", values)?;
        }
        Ok(())
    }
}

/// Whether an op has any decoration.
fn has_decorations(op: OpRef<'_>) -> bool {
    op.discardable_attributes()
        .iter()
        .any(|(key, _)| key == annotations::OTHERS || annotations::case_of(&key).is_some())
}
