//! Finding a module's constants and naming them, the same way for a summary and for a file of weights.

use mirlo_core::registry::Trait;
use mirlo_core::{Attr, AttrKind, AttrRef, Escaped, Ir, Item, Op, OpRef, ResourceRef, ResourceValue, SideTable};
use rustc_hash::{FxHashMap, FxHashSet};

/// What the key of a resource ends with, if that stands in for dense elements that were extracted.
pub(crate) const DENSE_SUFFIX: &str = "$dense";

/// Dense elements that are no splat, a `dense_resource`, or the array that a constant op has as its value.
pub(crate) struct Constant {
    pub(crate) attr: Attr,
    /// A resource's key. Anything else has the symbols around its first use, and the number of that op among those in
    /// the innermost which hold constants of any size. So no name depends on values, locations or the format.
    /// Only one without a holder is named by its row in the file's table.
    pub(crate) name: String,
    /// The first op that holds it, unless only undecoded bytecode can.
    pub(crate) holder: Option<Op>,
    /// Whether it has a use where dense elements and a `dense_resource` are equally good.
    #[cfg_attr(not(feature = "weights"), expect(dead_code))]
    pub(crate) has_open_use: bool,
    /// Whether it has any other use.
    #[cfg_attr(not(feature = "weights"), expect(dead_code))]
    pub(crate) has_closed_use: bool,
}

/// The constants of a module, in the order of their first uses.
pub(crate) fn survey(ir: &Ir) -> Vec<Constant> {
    let mut search = Search { ir, found: Vec::new(), visited: [SideTable::default(), SideTable::default()] };
    let mut scopes = vec![Scope { op: ir.root().id(), path: String::new(), holders: 0 }];
    let (mut ancestors, mut named) = (Vec::new(), Vec::new());
    for op in ir.root().walk() {
        while let Some(left) = ancestors.pop_if(|last| op.parent().is_some_and(|parent| parent != *last)) {
            scopes.pop_if(|scope| scope.op == left);
        }
        let symbol = op.symbol_name().filter(|_| op.parent().is_some());
        let scope = scopes.last_mut().expect("that of the root stays");
        let path = symbol.map(|name| scope.path_to(&name));
        if search.op(op) {
            let outer = if scope.path.is_empty() { "constant" } else { &scope.path };
            let name = || path.clone().unwrap_or_else(|| format!("{outer}.{}", scope.holders));
            named.extend(search.found.drain(..).map(|attr| (attr, name(), Some(op.id()))));
            scope.holders += u64::from(path.is_none());
        }
        if op.regions().len() > 0 {
            ancestors.push(op.id());
            scopes.extend(path.map(|path| Scope { op: op.id(), path, holders: 0 }));
        }
    }
    for (attr, row) in mirlo_bytecode::internal::kept_attrs(ir) {
        if matches!(ir.at(attr).kind(), AttrKind::Dense { .. } | AttrKind::DenseResource { .. })
            && search.visited[1][attr].is_none()
        {
            search.attr(attr, false);
            named.extend(search.found.drain(..).map(|attr| (attr, format!("undecoded.{row}"), None)));
        }
    }
    let constants = named.into_iter().map(|(attr, name, holder)| {
        let [has_closed_use, has_open_use] = search.visited.each_ref().map(|visited| visited[attr].is_some());
        Constant { attr, name, holder, has_open_use, has_closed_use }
    });
    with_unique_names(ir, constants.collect())
}

/// Whether an op's properties may hold a `dense_resource` where they hold dense elements. Those of other known ops are
/// parameters, such as the groups of a collective, whose numbers their verifiers read.
pub(crate) fn has_open_properties(op: OpRef<'_>) -> bool {
    match op.name().as_bytes() {
        // Shardy leaves out the trait, so that its constants are not merged.
        b"sdy.constant" => true,
        b"shape.const_shape" | b"tosa.const_shape" => false,
        _ => op.definition().is_none() || op.has_trait(Trait::ConstantLike) || op.symbol_name().is_some(),
    }
}

/// The resource of a `dense_resource`.
pub(crate) fn resource_of(attr: AttrRef<'_>) -> Option<ResourceRef<'_>> {
    if let AttrKind::DenseResource { resource, .. } = attr.kind() { Some(attr.ir().at(resource)) } else { None }
}

/// The key of a resource as a name. A file of weights keeps one name for itself.
pub(crate) fn resource_name(resource: ResourceRef<'_>) -> String {
    match resource.key().as_bytes() {
        b"__metadata__" => r"\5F_metadata__".to_owned(),
        key => Escaped(key).to_string(),
    }
}

struct Scope {
    op: Op,
    path: String,
    holders: u64,
}

impl Scope {
    fn path_to(&self, symbol: &[u8]) -> String {
        /// Each constant in a scope repeats its path.
        const LONGEST: usize = 200;
        let dot = if self.path.is_empty() { "" } else { "." };
        let mut path = format!("{}{dot}{}", self.path, Escaped(&symbol[..symbol.len().min(LONGEST)]));
        path.truncate(path.floor_char_boundary(LONGEST));
        path
    }
}

struct Search<'a> {
    ir: &'a Ir,
    /// What the current op is the first to hold.
    found: Vec<Attr>,
    /// For closed uses and for open ones: whether an attribute that was met there holds a constant or a splat.
    visited: [SideTable<Attr, Option<bool>>; 2],
}

impl Search<'_> {
    /// Tells whether `op` holds a constant or a splat.
    fn op(&mut self, op: OpRef<'_>) -> bool {
        let is_constant = op.has_trait(Trait::ConstantLike) || op.name() == "spirv.GlobalConstant";
        let array = is_constant.then(|| op.property("value")).flatten().filter(|value| value.as_array().is_some());
        let in_properties = match (array, op.properties()) {
            (Some(array), _) => {
                self.note(array.id());
                *self.visited[0][array.id()].insert(true)
            }
            (None, properties) => properties.is_some_and(|all| self.attr(all.id(), has_open_properties(op))),
        };
        in_properties | self.attr(op.discardable_attributes().id().into(), true)
    }

    fn attr(&mut self, attr: Attr, is_open: bool) -> bool {
        if let Some(known) = self.visited[usize::from(is_open)][attr] {
            return known;
        }
        let (ir, mut holds) = (self.ir, false);
        match ir.at(attr).kind() {
            AttrKind::Dense { .. } | AttrKind::DenseResource { .. } => {
                holds = true;
                if !ir.at(attr).as_dense().is_some_and(|dense| dense.is_splat()) {
                    self.note(attr);
                }
            }
            AttrKind::Location(_) => {}
            kind => ir.for_each_child(attr.into(), |child| {
                if let Item::Attr(child) = child {
                    holds |= self.attr(child, is_open && matches!(kind, AttrKind::Array(_) | AttrKind::Dictionary(_)));
                }
            }),
        }
        *self.visited[usize::from(is_open)][attr].insert(holds)
    }

    fn note(&mut self, attr: Attr) {
        if self.visited.iter().all(|visited| visited[attr] != Some(true)) {
            self.found.push(attr);
        }
    }
}

/// Resources keep their keys, and anything else gets `_1`, `_2` and so on where its name is taken.
fn with_unique_names(ir: &Ir, mut constants: Vec<Constant>) -> Vec<Constant> {
    let used = constants.iter().filter_map(|constant| resource_of(ir.at(constant.attr)));
    let keys = ir.resources().filter(|resource| *resource.value() != ResourceValue::Declared).chain(used);
    let mut names = Names::default();
    for key in keys.map(resource_name) {
        names.taken.extend(key.strip_suffix(DENSE_SUFFIX).map(str::to_owned));
        names.taken.insert(key);
    }
    for constant in &mut constants {
        constant.name = resource_of(ir.at(constant.attr)).map_or_else(|| names.claim(&constant.name), resource_name);
    }
    constants
}

/// Hands out each name once.
#[derive(Default)]
pub(crate) struct Names {
    pub(crate) taken: FxHashSet<String>,
    suffixes: FxHashMap<String, u64>,
}

impl Names {
    pub(crate) fn claim(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        // The key of another weight's reference could be taken for a name with the suffix.
        while name == "__metadata__" || name.ends_with(DENSE_SUFFIX) || !self.taken.insert(name.clone()) {
            let suffix = self.suffixes.entry(wanted.to_owned()).and_modify(|last| *last += 1).or_insert(1);
            name = format!("{wanted}_{suffix}");
        }
        name
    }
}
