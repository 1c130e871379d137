//! Convolutions, as sums of products over a padded input.

use mirlo_core::{DYNAMIC, Op, Type};
use mirlo_stablehlo::stablehlo::{ConvAttr, ConvolutionRef, DynamicConvRef, WindowDimension};
use mirlo_transform::Rewriter;

use super::build::{
    Index, Operand, Padding, Result, Subscript, Tensor, ZERO, axes, declared, finish, known, operands, require, view,
};
use super::movement::reversed;
use super::products::{Named, sum_of_products};
use super::windows;
use crate::scalar;

/// The named ops for one to three spatial axes, with the features last and with the features first.
const FEATURES_LAST: [&str; 3] = ["linalg.conv_1d_nwc_wcf", "linalg.conv_2d_nhwc_hwcf", "linalg.conv_3d_ndhwc_dhwcf"];
const FEATURES_FIRST: [&str; 3] = ["linalg.conv_1d_ncw_fcw", "linalg.conv_2d_nchw_fchw", "linalg.conv_3d_ncdhw_fcdhw"];

/// Where a tensor has each of its axes. For the kernel, the output feature takes the place of the batch.
struct Layout {
    batch: usize,
    feature: usize,
    spatial: Vec<usize>,
}

impl Layout {
    fn new(batch: i64, feature: i64, spatial: Vec<i64>) -> Self {
        Self { batch: batch as usize, feature: feature as usize, spatial: axes(spatial) }
    }

    /// Whether it has these two, and its spatial axes in order.
    fn is(&self, batch: usize, feature: usize) -> bool {
        (self.batch, self.feature) == (batch, feature) && self.spatial.is_sorted()
    }

    fn arrange<T: Copy>(&self, batch: T, feature: T, spatial: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut all = vec![batch; self.spatial.len() + 2];
        all[self.feature] = feature;
        self.spatial.iter().zip(spatial).for_each(|(&axis, item)| all[axis] = item);
        all
    }
}

struct Convolution {
    input: Layout,
    kernel: Layout,
    output: Layout,
    window: Vec<WindowDimension>,
    padding: Vec<Padding>,
    feature_groups: i64,
    batch_groups: i64,
}

pub(super) fn convolution(rw: &mut Rewriter<'_>, op: Op) -> Result {
    Convolution::of(view(rw, op, ConvolutionRef::like)?)?.lower(rw, op)
}

pub(super) fn dynamic_conv(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let mut convolution = match DynamicConvRef::like(rw.at(op)) {
        Some(it) => Convolution::new(it.dimensions(), it.window()?, it.feature_group_count(), it.batch_group_count()),
        None => of_mhlo(rw, op)?,
    };
    let [_, _, edges] = Tensor::operands(rw, op)?;
    let pairs = [convolution.padding.len() as i64, 2];
    let edges = if edges.shape(rw) == pairs { edges } else { edges.reshape(rw, &known(&pairs))? };
    for (axis, each) in (0..).zip(&mut convolution.padding) {
        (each.low, each.high) = (edges.index(rw, &known(&[axis, 0]))?, edges.index(rw, &known(&[axis, 1]))?);
    }
    convolution.lower(rw, op)
}

/// Nothing checks the properties of MHLO's `dynamic_conv`. They are those of its `convolution`, whose view does.
fn of_mhlo(rw: &mut Rewriter<'_>, op: Op) -> Result<Convolution> {
    let (ty, properties) = (rw.at(op).result(0).ty().id(), rw.at(op).properties().map(Into::into));
    let factors = operands(rw, op).into_iter().take(2);
    let twin = rw.op("mhlo.convolution").operands(factors).results([ty]).build();
    rw.set_properties(twin, properties);
    let convolution = Convolution::of(view(rw, twin, ConvolutionRef::like)?)?;
    rw.erase(twin);
    Ok(convolution)
}

impl Convolution {
    fn of(op: ConvolutionRef<'_>) -> Result<Self> {
        Ok(Self::new(op.dimensions(), op.window()?, op.feature_group_count(), op.batch_group_count()))
    }

    fn new(it: ConvAttr<'_>, window: Vec<WindowDimension>, feature_groups: i64, batch_groups: i64) -> Self {
        let (made, taken) = (it.kernel_output_feature_dimension(), it.kernel_input_feature_dimension());
        Self {
            input: Layout::new(it.input_batch_dimension(), it.input_feature_dimension(), it.input_spatial_dimensions()),
            kernel: Layout::new(made, taken, it.kernel_spatial_dimensions()),
            output: Layout::new(
                it.output_batch_dimension(),
                it.output_feature_dimension(),
                it.output_spatial_dimensions(),
            ),
            padding: window.iter().map(windows::padding).collect(),
            window,
            feature_groups,
            batch_groups,
        }
    }

    fn lower(&self, rw: &mut Rewriter<'_>, op: Op) -> Result {
        let ([input, kernel], (shape, element)) = (Tensor::operands(rw, op)?, declared(rw, op)?);
        require!(shape.len() == self.window.len() + 2, "its result has another rank than its operands");
        let zero = scalar::number(rw, input.element, 0.0)?;
        let input = input.pad(rw, zero, &self.input.arrange(Padding::NONE, Padding::NONE, self.padding.clone()))?;
        let mirrored = self.window.iter().zip(&self.kernel.spatial).filter(|(each, _)| each.is_reversed);
        let kernel = reversed(rw, kernel, &mirrored.map(|(_, &axis)| axis).collect::<Vec<_>>())?;

        let groups = self.feature_groups * self.batch_groups;
        let mut sizes = self.sizes(rw, input, kernel, &shape)?;
        let convolved = if input.is_empty(rw) || kernel.is_empty(rw) || sizes.contains(&ZERO) {
            Tensor::zeros(rw, &sizes, element)?
        } else if groups == 1 {
            let name = self.name(rw)?;
            sum_of_products(rw, &self.factors(input, kernel, 0), &sizes, element, name)?
        } else {
            // The axes that are cut into groups become two each, so that one loop runs over the groups of all three.
            let [mut input, mut kernel] = self.factors(input, kernel, 1);
            let (cut, group) =
                (if self.batch_groups > 1 { self.input.batch } else { self.input.feature }, self.output.feature);
            for (factor, axis) in [(&mut input, cut), (&mut kernel, self.kernel.batch)] {
                factor.tensor = factor.tensor.split(rw, axis, groups)?;
                factor.subscripts.insert(axis, Subscript::Loop(group));
            }
            sizes[group] = sizes[group].div(rw, Index::Known(groups));
            sizes.insert(group, Index::Known(groups));
            sum_of_products(rw, &[input, kernel], &sizes, element, None)?.merge(rw, group)?
        };
        finish(rw, op, [convolved])
    }

    /// The sizes of the result, given the padded input.
    fn sizes(&self, rw: &mut Rewriter<'_>, input: Tensor, kernel: Tensor, declared: &[i64]) -> Result<Vec<Index>> {
        let batch = input.size(rw, self.input.batch).div(rw, Index::Known(self.batch_groups));
        let (features, mut spatial) = (kernel.size(rw, self.kernel.batch), Vec::new());
        for (number, each) in self.window.iter().enumerate() {
            let (length, padded) =
                (kernel.size(rw, self.kernel.spatial[number]), input.size(rw, self.input.spatial[number]));
            let is_static = length.known().and(padded.known()).is_some();
            let size = if is_static { DYNAMIC } else { declared[self.output.spatial[number]] };
            spatial.push(Index::declared_or(size, || Ok(windows::positions(rw, each, length, padded)))?);
        }
        Ok(self.output.arrange(batch, features, spatial))
    }

    /// The loops are the result's axes, with `extra` more before its feature, then the window's, then the input feature.
    fn factors(&self, input: Tensor, kernel: Tensor, extra: usize) -> [Operand; 2] {
        let of_output = |axis: usize| if axis >= self.output.feature { axis + extra } else { axis };
        let first = self.window.len() + 2 + extra;
        let (offsets, taken) = (first..first + self.window.len(), Subscript::Loop(first + self.window.len()));
        let slid = self.window.iter().zip(&self.output.spatial).zip(offsets.clone());
        let slid = slid.map(|((each, &axis), offset)| windows::subscript(each, of_output(axis), offset));
        let [batch, made] = [self.output.batch, self.output.feature].map(|axis| Subscript::Loop(of_output(axis)));
        [
            Operand { tensor: input, subscripts: self.input.arrange(batch, taken, slid) },
            Operand { tensor: kernel, subscripts: self.kernel.arrange(made, taken, offsets.map(Subscript::Loop)) },
        ]
    }

    fn name(&self, rw: &mut Rewriter<'_>) -> Result<Option<Named>> {
        let (count, last) = (self.window.len(), self.window.len() + 1);
        let names = match [&self.input, &self.output, &self.kernel] {
            _ if !(1..=3).contains(&count) => return Ok(None),
            [input, output, kernel] if input.is(0, last) && output.is(0, last) && kernel.is(last, count) => {
                FEATURES_LAST
            }
            all if all.iter().all(|layout| layout.is(0, 1)) => FEATURES_FIRST,
            _ => return Ok(None),
        };
        let (strides, dilations): (Vec<i64>, Vec<i64>) =
            self.window.iter().map(|it| (it.stride, it.window_dilation)).unzip();
        let ty = rw.tensor_type(&[count as i64], Type::I64)?;
        let properties = vec![("strides", rw.dense_attr(ty, &strides)?), ("dilations", rw.dense_attr(ty, &dilations)?)];
        Ok(Some((names[count - 1], properties)))
    }
}
