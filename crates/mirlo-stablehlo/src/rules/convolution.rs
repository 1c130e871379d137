//! Convolutions.

use mirlo_core::{DYNAMIC, Ir, OpRef};
use mirlo_define::Inputs;
use mirlo_verify::Context;

use super::dimensions::{Roles, one_each};
use super::window::{OF_CONVOLUTION, WindowDimension, window};
use super::{Facts, Inferred, Integers, Result, Shape, Size, Tensor, dynamic, products, require};

/// Where one tensor has its dimensions.
pub(crate) struct Layout {
    /// The batch and the features, or for the kernel the features of the input and of the output.
    pub(crate) named: [i64; 2],
    pub(crate) spatial: Integers,
}

pub(crate) struct Layouts {
    pub(crate) input: Layout,
    pub(crate) kernel: Layout,
    pub(crate) output: Layout,
}

impl Layouts {
    pub(crate) fn of(op: &Facts<'_>) -> Self {
        Self::new(op.numbers("dimension_numbers"))
    }

    /// From the parameters of the attribute.
    pub(crate) fn new(parameters: [Integers; 9]) -> Self {
        let mut parameters = parameters.into_iter();
        let mut next = || parameters.next().unwrap_or_default();
        let mut layout =
            || Layout { named: [next(), next()].map(|one| one.first().copied().unwrap_or(0)), spatial: next() };
        Self { input: layout(), kernel: layout(), output: layout() }
    }
}

impl Layout {
    /// Requires that each dimension of a tensor has one role.
    pub(crate) fn check(&self, owner: &'static str, rank: usize) -> Result {
        one_each("dimension_numbers", self.spatial.len() + 2, rank)?;
        Roles::new(owner, rank)
            .take("dimension_numbers", &self.named)?
            .take("dimension_numbers", &self.spatial)
            .map(drop)
    }
}

pub(crate) fn convolution(ir: &mut Ir, inputs: &Inputs<'_>) -> Inferred {
    convolved(&Facts::new(ir, inputs))?.inferred(ir)
}

pub(crate) fn convolved(op: &Facts<'_>) -> Result<Tensor> {
    let (layouts, Tensor { shape: input, element }) = (checked_layouts(op)?, op.tensor(0));
    let (mut shape, [batch, features]) = (input.clone(), layouts.output.named.map(|dimension| dimension as usize));
    let groups = i128::from(op.integer("batch_group_count").max(1));
    shape[batch] = input.at(layouts.input.named[0]).map(|size| size / groups)?;
    shape[features] = op.shape(1).at(layouts.kernel.named[1]);
    let places = layouts.input.spatial.iter().zip(&layouts.output.spatial);
    for (dimension, (&from, &to)) in kernel_window(op, &layouts)?.into_iter().zip(places) {
        shape[to as usize] = dimension.positions(input.at(from))?;
    }
    Ok(Tensor { shape, element })
}

/// Like jaxlib, this never looks at the result's shape, and at the window only if the padding is known.
pub(crate) fn dynamic_conv(op: OpRef<'_>, _: &mut Context<'_>) -> Result {
    let facts = Facts::of(op);
    let layouts = checked_layouts(&facts)?;
    let (wanted, padding) = (dynamic::exact(&[layouts.input.spatial.len() as i64, 2]), facts.shape(2));
    require!(padding == wanted, "needs padding of the shape {wanted}, but has {padding}");
    dynamic::constant(op, 2, 0).map_or(Ok(()), |_| kernel_window(&facts, &layouts).map(drop))
}

pub(crate) fn window_of(op: &Facts<'_>) -> Result<Vec<WindowDimension>> {
    kernel_window(op, &checked_layouts(op)?)
}

fn kernel_window(op: &Facts<'_>, layouts: &Layouts) -> Result<Vec<WindowDimension>> {
    let kernel = op.shape(1);
    let sizes = layouts.kernel.spatial.iter().map(|&dimension| kernel.at(dimension).exact().unwrap_or(DYNAMIC));
    window(op, &sizes.collect::<Integers>(), OF_CONVOLUTION)
}

fn checked_layouts(op: &Facts<'_>) -> Result<Layouts> {
    let (layouts, input, kernel) = (Layouts::of(op), op.shape(0), op.shape(1));
    require!(input.len() == kernel.len(), "needs operands of one rank, but has {} and {}", op.ty(0), op.ty(1));
    layouts.input.check("input", input.len())?;
    layouts.kernel.check("kernel", input.len())?;
    layouts.output.check("result", input.len())?;
    products::precisions(op)?;
    check_groups(op, &layouts, &input, &kernel).map(|()| layouts)
}

fn check_groups(op: &Facts<'_>, layouts: &Layouts, input: &Shape, kernel: &Shape) -> Result {
    let (of_batch, of_features) = (op.integer("batch_group_count"), op.integer("feature_group_count"));
    require!(of_batch == 1 || of_features == 1, "can group its batch or its features, but not both");
    let [batch, features] = layouts.input.named.map(|dimension| input.at(dimension));
    let [taken, made] = layouts.kernel.named.map(|dimension| kernel.at(dimension));
    let divided = [
        ("batch", batch, of_batch),
        ("input features", features, of_features),
        ("output features", made, of_batch.max(of_features)),
    ];
    for (name, size, groups) in divided {
        require!(size.allows_divisor(groups), "cannot divide its {name}, of size {size}, into {groups} groups");
    }
    let each = features.exact().map_or(Size::Any, |size| Size::Exact(size / of_features));
    require!(each.agrees(taken), "has {each} input feature(s) in each group, but its kernel takes {taken}");
    Ok(())
}
