//! Putting weights into a skeleton.

use mirlo_core::{AttrKind, Blob, Escaped, Ir, ResourceValue, TypeRef};
use rustc_hash::FxHashMap;
use safetensors::Dtype;

use super::extract::used_resources;
use super::replace::Replacements;
use super::{Layout, Tensor, Weights};
use crate::constants::{self, DENSE_SUFFIX, resource_name, resource_of};
use crate::map::Touched;
use crate::{Error, Module};

/// What a resource gets if the file does not say. It suits any element, and any vector unit.
const ALIGNMENT: u32 = 64;

impl Module {
    /// Gives each `dense_resource` that has no data the tensor of its name, and makes those dense elements again that
    /// were so before they were [extracted](Self::extract_weights). Tensors that nothing refers to are left out.
    ///
    /// # Errors
    /// If a tensor is missing or has another type or shape, if one that undecoded bytecode keeps has changed, or if there
    /// are tensors and the module refers to none. Then the module stays as it was.
    pub fn embed_weights(&mut self, weights: &Weights) -> Result<(), Error> {
        let replacements = plan(self, weights).map_err(|error| self.blame(error))?;
        #[cfg_attr(not(feature = "stablehlo"), expect(unused_mut))]
        let mut is_skeleton = replacements.is_some();
        #[cfg(feature = "stablehlo")]
        self.edit_gradients(|gradient| {
            let replacements = plan(gradient, weights)?;
            is_skeleton |= replacements.is_some();
            Ok(replacements.unwrap_or_default().apply(gradient)?)
        })?;
        if !is_skeleton && !weights.tensors.is_empty() {
            let message =
                "this is no skeleton: it has no 'dense_resource' without data, so no weight has a place in it";
            return Err(self.blame(Error::refused(None, message)));
        }
        Ok(replacements.unwrap_or_default().apply(self)?)
    }
}

/// Gives `None` if `ir` has no place for a weight.
fn plan(ir: &mut Ir, weights: &Weights) -> Result<Option<Replacements>, Error> {
    let (constants, mut replacements) = (constants::survey(ir), Replacements::default());
    let (mut found, mut missing, mut has_place) = (FxHashMap::default(), Vec::new(), false);
    for (resource, types) in used_resources(ir, &constants) {
        if *resource.value() != ResourceValue::Declared {
            continue;
        }
        has_place = true;
        let key = resource_name(resource);
        // The name in such a key is escaped already, and escaping it again has changed nothing.
        let is_resource = weights.tensors.contains_key(&key) || weights.absent.contains(&key);
        let dense = key.strip_suffix(DENSE_SUFFIX).filter(|_| !is_resource);
        let name = dense.unwrap_or(&key);
        let Some(tensor) = weights.tensors.get(name) else {
            missing.extend((!weights.absent.contains(&key)).then(|| name.to_owned()));
            continue;
        };
        types.into_iter().try_for_each(|ty| check(name, tensor, ty, dense.is_some()))?;
        match dense {
            Some(_) => _ = found.insert(resource.id(), tensor),
            None => replacements.resources.push((resource.id(), as_resource(name, tensor)?)),
        }
    }
    if let [first, others @ ..] = &missing[..] {
        let others = if others.is_empty() { String::new() } else { format!(", nor {} others", others.len()) };
        return Err(Error::refused(None, format_args!("the weights have no tensor '{first}'{others}")));
    }
    let mut touched = Touched::default();
    for constant in &constants {
        let (attr, resource) = (ir.at(constant.attr), resource_of(ir.at(constant.attr)).map(Into::into));
        if let (AttrKind::Dense { data, .. }, None) = (attr.kind(), constant.holder)
            && let Some(tensor) = weights.tensors.get(&constant.name)
        {
            if *data != as_dense(tensor) {
                let name = &constant.name;
                let message = format_args!("the weight '{name}' has changed, but undecoded bytecode keeps the old one");
                return Err(Error::refused(None, message));
            }
            has_place = true;
            touched.add(data);
            touched.add(&tensor.data);
        }
        let Some((resource, ty)) = resource.zip(attr.ty().map(Into::into)) else { continue };
        let Some(&tensor) = found.get(&resource) else { continue };
        if constant.has_closed_use {
            replacements.resources.push((resource, as_resource(&constant.name, tensor)?));
        }
        replacements.attrs.insert(constant.attr, ir.intern_attr(AttrKind::Dense { ty, data: &as_dense(tensor) })?);
        touched.add(&tensor.data);
    }
    Ok(has_place.then_some(replacements))
}

fn check(name: &str, tensor: &Tensor, ty: TypeRef<'_>, is_dense: bool) -> Result<(), Error> {
    let refuse = |found: &dyn std::fmt::Display, detail: &str| {
        Err(Error::refused(None, format_args!("the weight '{name}' is {found}, but the module has {ty}{detail}")))
    };
    let Tensor { layout, types, .. } = tensor;
    if let Some(first) = types.first().filter(|_| !types.contains(&ty.to_string())) {
        return refuse(&Escaped(first.as_bytes()), "");
    }
    // A resource may hold its elements in any way, and the file has vouched for this one.
    let is_bytes = !is_dense && !types.is_empty() && *layout == Layout::bytes(tensor.data.len());
    match Layout::of(ty) {
        wanted if is_bytes || wanted.as_ref() == Some(layout) => Ok(()),
        wanted => refuse(layout, &wanted.map(|wanted| format!(", which takes {wanted}")).unwrap_or_default()),
    }
}

fn as_resource(name: &str, tensor: &Tensor) -> Result<ResourceValue, Error> {
    let alignment = tensor.alignment.unwrap_or(ALIGNMENT);
    if !alignment.is_power_of_two() {
        return Err(Error::refused(None, format_args!("the weight '{name}' has the alignment {alignment}")));
    }
    let bit = |index: usize| tensor.data[index / 8] >> (index % 8) & 1;
    let data = if tensor.is_packed { Vec::from_iter((0..tensor.size()).map(bit)).into() } else { tensor.data.clone() };
    Ok(ResourceValue::Blob { data, alignment })
}

fn as_dense(tensor: &Tensor) -> Blob {
    if tensor.layout.dtype != Dtype::BOOL || tensor.is_packed {
        return tensor.data.clone();
    }
    let pack = |flags: &[u8]| flags.iter().rfold(0, |byte, &flag| byte << 1 | u8::from(flag != 0));
    Vec::from_iter(tensor.data.chunks(8).map(pack)).into()
}
