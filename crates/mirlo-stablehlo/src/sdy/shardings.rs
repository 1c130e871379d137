//! Whether a sharding fits its mesh, its tensor and its place.

use mirlo_core::{Attr, AttrRef, Name, Op, OpRef, TypeKind, TypeRef};
use mirlo_verify::{Context, Error, require};
use rustc_hash::{FxHashMap, FxHashSet};

use super::axes::{self, Axis};
use super::meshes::{self, Grid};
use super::{DimensionShardingAttr, Fault, Reduction, ShardingAttr, Verdict, elements};

/// An `#sdy.sharding`, as plain values to compute with.
#[derive(Clone)]
pub(super) struct Layout<'a> {
    /// The mesh, or its name.
    pub(super) mesh: AttrRef<'a>,
    pub(super) dimensions: Vec<Dimension<'a>>,
    pub(super) replicated: Vec<Axis<'a>>,
    pub(super) unreduced: Vec<Axis<'a>>,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Dimension<'a> {
    pub(super) axes: Vec<Axis<'a>>,
    is_closed: bool,
    priority: Option<i64>,
}

impl<'a> Layout<'a> {
    pub(super) fn of(attr: AttrRef<'a>) -> Option<Self> {
        let sharding = ShardingAttr::of(attr)?;
        let dimensions = sharding.dim_shardings().into_iter().filter_map(DimensionShardingAttr::of);
        Some(Self {
            mesh: sharding.mesh_or_ref(),
            dimensions: dimensions
                .map(|it| Dimension { axes: Axis::all(it.axes()), is_closed: it.is_closed(), priority: it.priority() })
                .collect(),
            replicated: Axis::all(sharding.replicated_axes()),
            unreduced: Axis::all(sharding.unreduced_axes()),
        })
    }

    /// The axes that split a dimension.
    pub(super) fn splitting(&self) -> impl Iterator<Item = Axis<'a>> {
        self.dimensions.iter().flat_map(|dimension| &dimension.axes).copied()
    }

    fn lists(&self) -> impl Iterator<Item = &[Axis<'a>]> {
        self.dimensions.iter().map(|dimension| &dimension.axes[..]).chain([&self.replicated[..], &self.unreduced])
    }
}

pub(super) fn verify_reduction(sharding: ShardingAttr<'_>) -> Result<(), Fault> {
    let has_use = sharding.reduction() == Reduction::Sum || !sharding.unreduced_axes().is_empty();
    ensure!(has_use, "has a reduction other than a sum, but no unreduced axes");
    Ok(())
}

/// The rule for an op whose property `sharding`, if it has that, is its result's.
pub(super) fn verify_own(op: OpRef<'_>, context: &mut Context<'_>) -> Verdict {
    let Some(sharding) = op.property("sharding") else { return Ok(()) };
    check(op, sharding, Some(op.result(0).ty()), context).map_err(blame(op, "result", 0))
}

pub(super) fn blame<'a>(op: OpRef<'a>, noun: &'a str, index: usize) -> impl FnOnce(Fault) -> Error + 'a {
    move |fault| Error::new(op, format_args!("has a sharding for {noun} #{index} that {fault}"))
}

/// Checks an `#sdy.sharding_per_value` against the types of the op's `noun`s.
pub(super) fn check_each<'a>(
    op: OpRef<'a>,
    noun: &str,
    types: impl ExactSizeIterator<Item = TypeRef<'a>>,
    shardings: AttrRef<'a>,
    context: &mut Context<'_>,
) -> Verdict {
    let shardings = elements(shardings);
    // An op without values can still say on which devices it runs.
    if let (&[only], 0) = (&shardings[..], types.len()) {
        return check(op, only, None, context)
            .map_err(|fault| Error::new(op, format_args!("has a sharding that {fault}")));
    }
    let (found, wanted) = (shardings.len(), types.len());
    require!(op, found == wanted, "needs a sharding for each {noun}, so {wanted}, but has {found}");
    let mut pairs = shardings.into_iter().zip(types).enumerate();
    pairs.try_for_each(|(index, (sharding, ty))| check(op, sharding, Some(ty), context).map_err(blame(op, noun, index)))
}

/// A model has few different shardings and many uses of them. These are known to fit these meshes.
#[derive(Default)]
struct Passed(FxHashSet<(Attr, Attr)>);

/// Checks an `#sdy.sharding` that `op` has for a value of type `ty`, or else for itself.
pub(super) fn check<'a>(
    op: OpRef<'a>,
    attr: AttrRef<'a>,
    ty: Option<TypeRef<'a>>,
    context: &mut Context<'_>,
) -> Result<(), Fault> {
    let sharding = ShardingAttr::of(attr).expect("the caller has checked its kind");
    let mesh = meshes::resolve(op, sharding.mesh_or_ref(), context)?;
    let rank = sharding.dim_shardings().len();
    let names_no_axes = || rank == 0 && sharding.replicated_axes().is_empty() && sharding.unreduced_axes().is_empty();
    let ty = match ty.map(|ty| (ty, ty.kind())) {
        _ if meshes::is_maximal(mesh) => {
            ensure!(names_no_axes(), "is on a maximal mesh, so it can have neither dimensions nor axes");
            return Ok(());
        }
        None => {
            ensure!(names_no_axes(), "is for no value, so it can have neither dimensions nor axes");
            return Ok(());
        }
        Some((_, TypeKind::Tuple(&[only]))) => op.ir().at(only),
        Some((ty, TypeKind::Tuple(_))) => {
            return Err(Fault::new(format_args!("is for {ty}, which is no tuple of one")));
        }
        Some((ty, _)) => ty,
    };
    let Some(shape) = ty.shape() else {
        ensure!(!is_unranked(ty), "is for {ty}, which has no rank");
        ensure!(names_no_axes(), "is for {ty}, so it can have neither dimensions nor axes");
        return Ok(());
    };
    ensure!(rank == shape.len(), "is of rank {rank}, unlike {ty}");

    let layout = || Layout::of(attr).expect("it is a sharding");
    if !context.cache::<Passed>().0.contains(&(attr.id(), mesh.id())) {
        check_axes(&layout(), &Grid::new(mesh))?;
        context.cache::<Passed>().0.insert((attr.id(), mesh.id()));
    }
    let manual = manual_axes_around(op, context);
    if !manual.is_empty() {
        for axis in layout().lists().flatten() {
            ensure!(
                !manual.contains(&axis.name.id()),
                "has the axis {axis}, which is manual in a computation around it"
            );
        }
    }
    Ok(())
}

pub(super) fn is_unranked(ty: TypeRef<'_>) -> bool {
    matches!(ty.kind(), TypeKind::UnrankedTensor { .. } | TypeKind::UnrankedMemRef { .. })
}

fn check_axes(layout: &Layout<'_>, mesh: &Grid<'_>) -> Result<(), Fault> {
    for (index, dimension) in layout.dimensions.iter().enumerate() {
        let has_use = dimension.priority.is_none() || !dimension.is_closed || !dimension.axes.is_empty();
        ensure!(has_use, "has a priority for dimension {index}, which is closed and has no axes");
    }
    axes::check_lists(mesh, layout.lists())?;
    axes::check_order(mesh, "replicated", &layout.replicated)?;
    axes::check_order(mesh, "unreduced", &layout.unreduced)?;
    axes::check_parts(mesh, layout.lists().flatten().copied().collect())
}

/// The manual axes inside each op that was asked about.
#[derive(Default)]
struct Manual(FxHashMap<Option<Op>, FxHashSet<Name>>);

/// The axes of all manual computations that `op` stands in.
pub(super) fn manual_axes_around<'c>(op: OpRef<'_>, context: &'c mut Context<'_>) -> &'c FxHashSet<Name> {
    let mut computations = op.ancestors().filter(|outer| outer.name() == "sdy.manual_computation").peekable();
    context
        .cache::<Manual>()
        .0
        .entry(computations.peek().map(|nearest| nearest.id()))
        .or_insert_with(|| computations.flat_map(manual_axes).collect())
}

/// The axes of one manual computation, which may not have been verified yet.
pub(super) fn manual_axes(computation: OpRef<'_>) -> impl Iterator<Item = Name> {
    let names = computation.property("manual_axes").into_iter().flat_map(elements);
    names.filter_map(|name| Some(name.as_name()?.id()))
}
