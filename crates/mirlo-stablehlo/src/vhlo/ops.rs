//! The ops of VHLO. Each is the twin of one op of stablehlo or func, in one or more revisions: `add_v1`.

use mirlo_core::{OpRef, Payload, TypeRef};

use super::field::Absent::{self, *};
use super::field::{Field, Form, Group, TYPED_FFI};
use super::v;
use crate::artifact::Version;

/// Ops that differ only in name.
pub(super) struct Row {
    /// The names, with spaces between them.
    names: &'static str,
    /// The version that brought each revision, and ended the one before.
    pub(super) revisions: &'static [Version],
    pub(super) fields: &'static [Field],
    pub(super) groups: &'static [Group],
    /// What came later than the op, but is no field.
    pub(super) features: &'static [Feature],
}

/// A way to use an op that a later version allowed.
pub(super) struct Feature {
    pub(super) since: Version,
    pub(super) description: &'static str,
    pub(super) is_used_by: fn(OpRef<'_>) -> bool,
}

/// Each name, with its row.
pub(super) fn all() -> impl Iterator<Item = (&'static Row, &'static str)> {
    ROWS.iter().flat_map(|row| row.names.split(' ').map(move |name| (row, name)))
}

/// The row of a name that has neither its dialect nor a revision.
pub(super) fn find(name: &[u8]) -> Option<(&'static Row, &'static str)> {
    all().find(|(_, known)| known.as_bytes() == name)
}

/// The ops that are func's twins. A `return` is if it stands in a function.
pub(super) const OF_FUNC: [&str; 2] = ["func", "call"];

impl Row {
    pub(super) fn all_fields(&self) -> impl Iterator<Item = &'static Field> + use<> {
        self.fields.iter().chain(self.groups.iter().flat_map(|group| group.fields))
    }

    const fn at(self, revisions: &'static [Version]) -> Self {
        Self { revisions, ..self }
    }

    const fn grouping(self, groups: &'static [Group]) -> Self {
        Self { groups, ..self }
    }

    const fn with(self, features: &'static [Feature]) -> Self {
        Self { features, ..self }
    }
}

const FIRST: Version = Version::OLDEST;

const fn op(names: &'static str, fields: &'static [Field]) -> Row {
    Row { names, revisions: &[FIRST], fields, groups: &[], features: &[] }
}

const fn plain(name: &'static str) -> Field {
    Field::new(name, Form::Plain)
}

const fn list(name: &'static str) -> Field {
    Field::new(name, Form::List)
}

const fn flag(name: &'static str) -> Field {
    Field::new(name, Form::Flag).or(False)
}

/// A field that the second revision brought.
const fn later(field: Field, absent: Absent) -> Field {
    field.or(absent).since_revision(2)
}

const ACCURACY: Field = later(plain("result_accuracy"), DefaultAccuracy);
const GLOBAL_IDS: Field = flag("use_global_device_ids");
const GROUPS: Field = plain("replica_groups");
const PADDING: Field = plain("padding").or(NoPadding);
const PRECISION: Field = plain("precision_config").or(DefaultPrecision);
const SORTED: Field = plain("indices_are_sorted").or(False);
const STRIDES: Field = list("window_strides").or(Ones);

/// The fields of both convolutions, beside the padding.
const fn convolution(padding: Field) -> [Field; 8] {
    let (lhs, rhs) = (list("lhs_dilation").or(Ones), list("rhs_dilation").or(Ones));
    let reversal = list("window_reversal").or(Falses);
    [STRIDES, padding, lhs, rhs, reversal, plain("feature_group_count"), plain("batch_group_count"), PRECISION]
}

#[rustfmt::skip]
static ROWS: &[Row] = &[
    op("abs add after_all and atan2 bitcast_convert case ceil clamp complex convert count_leading_zeros create_token \
        divide dynamic_pad dynamic_reshape dynamic_update_slice floor if imag is_finite maximum minimum multiply \
        negate not optimization_barrier or partition_id popcnt power real real_dynamic_slice remainder replica_id \
        reshape return round_nearest_afz round_nearest_even select shift_left shift_right_arithmetic \
        shift_right_logical sign subtract tuple uniform_dequantize uniform_quantize while xor", &[]),
    op("async_done async_start", &[]).at(&[v(1, 15)]),
    op("exponential", &[ACCURACY]).at(&[FIRST, v(1, 9)]),
    op("cbrt cosine exponential_minus_one log log_plus_one logistic rsqrt sine sqrt tanh", &[ACCURACY])
        .at(&[FIRST, v(1, 10)]),
    op("tan", &[ACCURACY]).at(&[v(1, 4), v(1, 10)]),

    op("func", &[
        plain("sym_name"), plain("function_type"), plain("sym_visibility").or(EmptyString),
        plain("arg_attrs").or(EmptyArray), plain("res_attrs").or(EmptyArray),
    ]),
    op("call", &[Field::new("callee", Form::Symbol)]),
    op("composite", &[
        plain("name"), plain("composite_attributes").or(EmptyDictionary), Field::new("decomposition", Form::Symbol),
        plain("version").or(Integer(0)),
    ]).at(&[v(0, 19), v(1, 14)]).with(&[REGIONS]),
    op("custom_call", &[
        plain("call_target_name"), plain("has_side_effect").or(False), plain("backend_config").or(NoConfig),
        Field::new("api_version", Form::ApiVersion).or(Integer(1)),
        Field::new("called_computations", Form::Symbols).or(EmptyArray),
        plain("operand_layouts").or(NoLayouts), plain("result_layouts").or(NoLayouts),
        plain("output_operand_aliases").or(EmptyArray), later(plain("result_tilings"), EmptyArray),
    ]).at(&[FIRST, v(1, 18)]).with(&[TYPED_CALL, FUTURE_OPERAND]),

    op("broadcast", &[list("broadcast_sizes")]),
    op("broadcast_in_dim", &[list("broadcast_dimensions")]),
    op("concatenate get_dimension_size set_dimension_size", &[plain("dimension")]),
    op("constant", &[plain("value")]),
    op("dynamic_broadcast_in_dim", &[
        list("broadcast_dimensions"), list("known_expanding_dimensions").or(EmptyTensor),
        list("known_nonexpanding_dimensions").or(EmptyTensor),
    ]),
    op("dynamic_gather", &[SORTED]).at(&[FIRST, v(1, 1)]).grouping(&[GATHER]),
    op("dynamic_iota iota", &[plain("iota_dimension")]),
    op("dynamic_slice", &[list("slice_sizes")]),
    op("gather", &[list("slice_sizes"), SORTED]).at(&[FIRST, v(1, 1)]).grouping(&[GATHER]),
    op("get_tuple_element", &[plain("index")]),
    op("map reverse", &[list("dimensions")]),
    op("pad", &[list("edge_padding_low"), list("edge_padding_high"), list("interior_padding")]),
    op("scatter", &[SORTED, plain("unique_indices").or(False)])
        .at(&[FIRST, v(1, 1)]).grouping(&[SCATTER]).with(&[WIDENING]),
    op("slice", &[list("start_indices"), list("limit_indices"), list("strides")]),
    op("sort", &[plain("dimension").or(Integer(-1)), plain("is_stable").or(False)]),
    op("torch_index_select", &[plain("dim"), plain("batch_dims")]),
    op("transpose", &[list("permutation")]),

    op("batch_norm_grad batch_norm_inference batch_norm_training", &[plain("epsilon"), plain("feature_index")]),
    op("cholesky", &[plain("lower").or(False)]),
    op("compare", &[plain("comparison_direction"), plain("compare_type").or(FirstCase("comparison_type"))]),
    op("convolution", &convolution(PADDING)).grouping(&[CONVOLUTION]),
    op("dot", &[PRECISION]),
    op("dot_general", &[PRECISION]).at(&[FIRST, v(1, 6)]).grouping(&[DOT, ALGORITHM]),
    op("dynamic_conv", &convolution(Field::new("padding", Form::Dropped).or(NoPadding).up_to_revision(1)))
        .at(&[FIRST, v(0, 20)]).grouping(&[CONVOLUTION]),
    op("einsum unary_einsum", &[plain("einsum_config")]),
    op("fft", &[plain("fft_type"), list("fft_length")]),
    op("reduce", &[list("dimensions")]).with(&[WIDENING]),
    op("reduce_precision", &[plain("exponent_bits"), plain("mantissa_bits")]),
    op("reduce_window", &[
        list("window_dimensions"), STRIDES, list("base_dilations").or(Ones), list("window_dilations").or(Ones), PADDING,
    ]).with(&[WIDENING]),
    op("rng", &[plain("rng_distribution")]),
    op("rng_bit_generator", &[plain("rng_algorithm")]),
    op("select_and_scatter", &[list("window_dimensions"), STRIDES, PADDING]).with(&[WIDENING]),
    op("triangular_solve", &[plain("left_side"), plain("lower"), plain("unit_diagonal"), plain("transpose_a")]),

    op("all_gather", &[plain("all_gather_dim"), GROUPS, GLOBAL_IDS])
        .at(&[FIRST, v(1, 5)]).grouping(&[CHANNEL_ID]).with(&[variadic(v(1, 5))]),
    op("all_reduce", &[GROUPS, GLOBAL_IDS])
        .at(&[FIRST, v(1, 5)]).grouping(&[CHANNEL_ID]).with(&[variadic(v(1, 5)), WIDENING]),
    op("all_to_all", &[plain("split_dimension"), plain("concat_dimension"), plain("split_count"), GROUPS])
        .at(&[FIRST, v(1, 5)]).grouping(&[CHANNEL_ID]).with(&[variadic(v(1, 5))]),
    op("collective_broadcast", &[GROUPS, flag("has_dynamic_root").since_revision(2)])
        .at(&[v(0, 16), v(1, 20)]).grouping(&[CHANNEL_ID]).with(&[variadic(v(1, 20))]),
    op("collective_permute", &[plain("source_target_pairs")]).grouping(&[CHANNEL_ID]),
    op("collective_reduce", &[GROUPS, GLOBAL_IDS, flag("has_dynamic_root")]).at(&[v(1, 19)]).grouping(&[CHANNEL_ID]),
    op("cross-replica-sum", &[GROUPS]),
    op("infeed", &[plain("infeed_config").or(EmptyString), plain("layout").or(EmptyArray)]),
    op("outfeed", &[plain("outfeed_config").or(EmptyString)]),
    op("recv send", &[plain("is_host_transfer").or(False), later(plain("source_target_pairs"), EmptyTensor)])
        .at(&[FIRST, v(1, 12)]).grouping(&[CHANNEL]),
    op("reduce_scatter", &[plain("scatter_dimension"), GROUPS, GLOBAL_IDS]).grouping(&[CHANNEL_ID]).with(&[WIDENING]),
];

const fn group(property: &'static str, mnemonic: &'static str, fields: &'static [Field]) -> Group {
    Group { property, mnemonic, fields }
}

const CHANNEL: Group = group("channel_handle", "channel_handle", &[plain("channel_id"), plain("channel_type")]);

/// A collective stores no type of channel.
const CHANNEL_ID: Group = Group {
    fields: &[plain("channel_id").or(Integer(0)), plain("channel_type").or(Integer(0)).up_to_revision(0)],
    ..CHANNEL
};

#[rustfmt::skip]
const CONVOLUTION: Group = group("dimension_numbers", "conv", &[
    plain("input_batch_dimension"), plain("input_feature_dimension"), list("input_spatial_dimensions"),
    plain("kernel_input_feature_dimension"), plain("kernel_output_feature_dimension"),
    list("kernel_spatial_dimensions"),
    plain("output_batch_dimension"), plain("output_feature_dimension"), list("output_spatial_dimensions"),
]);

#[rustfmt::skip]
const DOT: Group = group("dot_dimension_numbers", "dot", &[
    list("lhs_batching_dimensions"), list("rhs_batching_dimensions"),
    list("lhs_contracting_dimensions"), list("rhs_contracting_dimensions"),
]);

#[rustfmt::skip]
const ALGORITHM: Group = group("algorithm", "dot_algorithm", &[
    later(plain("lhs_precision_type"), NoneType), later(plain("rhs_precision_type"), NoneType),
    later(plain("accumulation_type"), NoneType),
    later(plain("lhs_component_count"), NoneType), later(plain("rhs_component_count"), NoneType),
    later(plain("num_primitive_operations"), NoneType), later(plain("allow_imprecise_accumulation"), NoneType),
]);

#[rustfmt::skip]
const GATHER: Group = group("dimension_numbers", "gather", &[
    list("offset_dims"), list("collapsed_slice_dims"),
    later(list("operand_batching_dims"), EmptyTensor), later(list("start_indices_batching_dims"), EmptyTensor),
    list("start_index_map"), plain("index_vector_dim"),
]);

#[rustfmt::skip]
const SCATTER: Group = group("scatter_dimension_numbers", "scatter", &[
    list("update_window_dims"), list("inserted_window_dims"),
    later(list("input_batching_dims"), EmptyTensor), later(list("scatter_indices_batching_dims"), EmptyTensor),
    list("scatter_dims_to_operand_dims"), plain("index_vector_dim"),
]);

const fn variadic(since: Version) -> Feature {
    Feature { since, description: "a number of operands other than one", is_used_by: |op| op.operands().len() != 1 }
}

const REGIONS: Feature = Feature { since: v(1, 14), description: "a region", is_used_by: |op| op.regions().len() > 0 };

const WIDENING: Feature = Feature {
    since: v(0, 17),
    description: "a result with wider elements than its operand",
    is_used_by: |op| op.operand_types().zip(op.result_types()).any(|(a, b)| a.element_type() != b.element_type()),
};

const TYPED_CALL: Feature = Feature {
    since: v(1, 3),
    description: "'api_version' 4, or a dictionary as 'backend_config',",
    is_used_by: |op| {
        op.property("api_version").is_some_and(|version| version.as_i64() == Some(TYPED_FFI))
            || op.property("backend_config").is_some_and(|config| config.as_dictionary().is_some())
    },
};

const FUTURE_OPERAND: Feature = Feature {
    since: v(1, 17),
    description: "a future as an operand",
    is_used_by: |op| op.operand_types().any(is_future),
};

fn is_future(ty: TypeRef<'_>) -> bool {
    let Some((dialect, Payload::Parameters { mnemonic, .. })) = ty.ir().payload(ty.id()) else { return false };
    dialect == "stablehlo" && ty.ir().at(mnemonic) == "future"
}
