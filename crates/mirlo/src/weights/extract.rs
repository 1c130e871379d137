//! Taking the weights out of a module.

use mirlo_core::{Attr, AttrKind, Blob, Importer, Ir, ResourceOwner, ResourceRef, ResourceValue, Type, TypeRef};
use rustc_hash::{FxHashMap, FxHashSet};
use safetensors::Dtype;

use super::replace::Replacements;
use super::{Layout, Tensor, Weights};
use crate::constants::{self, Constant, DENSE_SUFFIX, Names, resource_name, resource_of};
use crate::map::Touched;
use crate::{Error, Module, WarningKind};

/// Which constants to [extract](Module::extract_weights).
#[derive(Clone, Debug)]
#[must_use]
pub struct ExtractOptions {
    min_bytes: u64,
}

impl ExtractOptions {
    /// What [`min_bytes`](Self::min_bytes) is by default.
    pub const MIN_BYTES: u64 = 1024;

    /// The defaults.
    pub fn new() -> Self {
        Self { min_bytes: Self::MIN_BYTES }
    }

    /// The size from which dense elements count as weights. A resource always does, and a splat never.
    pub fn min_bytes(self, min_bytes: u64) -> Self {
        Self { min_bytes }
    }
}

impl Default for ExtractOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// # Weights
impl Module {
    /// Takes out the large dense constants and the data of each `dense_resource`, which leaves a
    /// [skeleton](crate::weights). No data is copied.
    ///
    /// The gradients of a `jax.export` file lose theirs too, and share the tensors that they have in common with the
    /// function. SPIR-V has no weights, since each of its numbers is an instruction.
    ///
    /// # Errors
    /// If two resources would have one name, or a gradient cannot be [edited](Self::edit_gradients). Then the module
    /// stays as it was.
    pub fn extract_weights(&mut self, options: &ExtractOptions) -> Result<Weights, Error> {
        #[cfg(feature = "spirv")]
        if self.format == crate::Format::Spirv {
            self.warn(WarningKind::NoWeights, "SPIR-V has no weights, since each of its numbers is an instruction");
            return Ok(Weights::default());
        }
        let (weights, names, named, touched) = Default::default();
        let mut extractor = Extractor { options, weights, names, known: self.scratch(), named, touched };
        let constants = constants::survey(self);
        extractor.names.taken.extend(constants.iter().map(|constant| constant.name.clone()));
        let resources = extractor.resources(self, &constants).map_err(|error| self.blame(error))?;
        let attrs = extractor.dense(self, &constants, None)?;
        #[cfg(feature = "stablehlo")]
        {
            let mut order = 0;
            self.edit_gradients(|gradient| {
                order += 1;
                let constants = constants::survey(gradient);
                let attrs = extractor.dense(gradient, &constants, Some(order))?;
                Ok(Replacements { attrs, resources: Vec::new() }.apply(gradient)?)
            })?;
        }
        if extractor.weights.tensors.is_empty() {
            self.warn(
                WarningKind::NoWeights,
                "found no weights: no resource has data, and no constant is large enough",
            );
        } else if !extractor.named.is_empty() && self.root().find_undecoded().is_some() {
            let message = "a skeleton keeps its dense constants, since what was not decoded may refer to them";
            self.warn(WarningKind::WeightsRemain, message);
        }
        Replacements { attrs, resources }.apply(self)?;
        Ok(extractor.weights)
    }
}

/// The builtin resources that a module would be written with, each with the types that it is used at.
pub(super) fn used_resources<'a>(ir: &'a Ir, constants: &[Constant]) -> Vec<(ResourceRef<'a>, Vec<TypeRef<'a>>)> {
    let mut types = FxHashMap::<_, Vec<_>>::default();
    for attr in constants.iter().map(|constant| ir.at(constant.attr)) {
        if let Some(resource) = resource_of(attr) {
            types.entry(resource.id()).or_default().extend(attr.ty());
        }
    }
    let has_hidden_uses = ir.root().find_undecoded().is_some();
    let builtin = ir.resources().filter(|resource| resource.owner() == ResourceOwner::BUILTIN);
    builtin.filter_map(|it| Some((it, types.remove(&it.id()).or(has_hidden_uses.then(Vec::new))?))).collect()
}

struct Extractor<'a> {
    options: &'a ExtractOptions,
    weights: Weights,
    names: Names,
    /// Has the attributes of the module, and gets those of its gradients, so that equal ones are found.
    known: Ir,
    named: FxHashMap<Attr, String>,
    touched: Touched,
}

impl Extractor<'_> {
    fn resources(
        &mut self,
        ir: &Ir,
        constants: &[Constant],
    ) -> Result<Vec<(mirlo_core::Resource, ResourceValue)>, Error> {
        let (mut emptied, mut names) = (Vec::new(), FxHashSet::default());
        for (resource, types) in used_resources(ir, constants) {
            let name = resource_name(resource);
            if !names.insert(name.clone()) {
                return Err(Error::refused(None, format_args!("two resources would both be the weight '{name}'")));
            }
            let ResourceValue::Blob { data, alignment } = resource.value() else {
                self.weights.absent.insert(name);
                continue;
            };
            let fits = |ty: TypeRef<'_>| {
                let size = ty.element_type().and_then(TypeRef::dense_size).zip(ty.element_count());
                size.and_then(|(size, count)| count.checked_mul(size as u64)) == Some(data.len() as u64)
            };
            let mut tensor = match types[..] {
                [ty] if let Some(layout) = Layout::of(ty).filter(|_| fits(ty)) => typed(layout, ty, data),
                _ => Tensor {
                    types: types.iter().map(ToString::to_string).collect(),
                    ..Tensor::new(Layout::bytes(data.len()), data)
                },
            };
            tensor.alignment = Some(*alignment);
            self.weights.tensors.insert(name, tensor);
            emptied.push((resource.id(), ResourceValue::Declared));
        }
        Ok(emptied)
    }

    /// The reference for each large dense constant of the module, or of its gradient of an `order`.
    fn dense(
        &mut self,
        ir: &mut Ir,
        constants: &[Constant],
        order: Option<usize>,
    ) -> Result<FxHashMap<Attr, Attr>, Error> {
        let mut references = FxHashMap::default();
        let weights = constants.iter().filter(|constant| constant.has_open_use || constant.holder.is_none());
        for &Constant { attr, ref name, has_open_use, .. } in weights {
            let AttrKind::Dense { ty, data } = ir.at(attr).kind() else { continue };
            let is_large = data.len() as u64 >= self.options.min_bytes.max(1);
            let Some(layout) = Layout::of(ir.at(ty)).filter(|_| is_large) else { continue };
            let tensor = Tensor { is_packed: layout.dtype == Dtype::BOOL, ..typed(layout, ir.at(ty), data) };
            let known = match order {
                Some(_) => Importer::new(ir, &mut self.known).attr(attr).inspect(|_| self.touched.add(data))?,
                None => attr,
            };
            let name = self.named.entry(known).or_insert_with(|| {
                let name = order.map_or(name.clone(), |order| self.names.claim(&format!("gradient{order}.{name}")));
                self.weights.tensors.insert(name.clone(), tensor);
                name
            });
            if has_open_use {
                references.insert(attr, reference(ir, name, ty)?);
            }
        }
        Ok(references)
    }
}

fn typed(layout: Layout, ty: TypeRef<'_>, data: &Blob) -> Tensor {
    let types = (!Layout::is_telling(ty)).then(|| ty.to_string());
    Tensor { types: types.into_iter().collect(), ..Tensor::new(layout, data) }
}

fn reference(ir: &mut Ir, name: &str, ty: Type) -> Result<Attr, mirlo_core::Error> {
    let key = ir.name(format!("{name}{DENSE_SUFFIX}"));
    let resource = ir.resource(ResourceOwner::BUILTIN, key);
    ir.intern_attr(AttrKind::DenseResource { ty, resource })
}
