//! The loops, the indexing maps and the body of each structured op.

use std::sync::LazyLock;

use mirlo_core::OpNameRef;
use rustc_hash::FxHashMap;

use self::Body::*;
use self::Maps::*;
use super::ElementwiseKind::{self, *};

/// Where the loops and the indexing maps of an op come from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Maps {
    /// A letter for each loop, which is a capital for a reduction; and a word of subscripts for each operand. `_` has
    /// none. `(hH)` is `h * stride + H * dilation`, with the first stride and dilation for the first such pair.
    Fixed(&'static str, &'static str),
    /// The same, unless `indexing_maps` says otherwise.
    Usual(&'static str, &'static str),
    /// A loop for each dimension of the output. An operand has them all, unless it is of rank 0.
    Pointwise,
    /// A loop for each dimension of the output. An operand has them all, unless `indexing_maps` says otherwise.
    Identity,
    /// `indexing_maps` and `iterator_types`.
    Listed,
    /// `indexing_maps`. A loop is a reduction unless the output has it.
    Contracted,
    /// A loop for each dimension of the inputs. The outputs lack the `dimensions`, which are reductions.
    Reduced,
    /// A loop for each dimension of the output. The input lacks the `dimensions`.
    Repeated,
    /// A loop for each dimension of the output. The input has them in the order that `permutation` undoes.
    Permuted,
}

/// What an op makes of the elements `a`, `b` and so on of its inputs, and of the element `out` of its output. To
/// convert is to cast to the type of `out`, as signed unless something else is said.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Body {
    /// What its region says, which the text shows.
    Written,
    /// `a`
    Input,
    /// `a`, converted as `cast` says.
    Convert,
    /// `f(a, ...)`
    Apply(ElementwiseKind),
    /// `kind(a, ...)`
    ApplyKind,
    /// A number between `a` and `b` that follows from the seed `c` and the position.
    Random,
    /// `out + a * b`, with converted inputs.
    Products,
    /// The same, converted as `cast` says.
    CastProducts,
    /// `out + (a - c) * (b - d)`, with converted inputs.
    QuantizedProducts,
    /// `f(out, a)`, with `a` converted as unsigned if `f` is.
    Pool(ElementwiseKind),
}

#[rustfmt::skip]
const OPS: &[(&str, Maps, Body)] = &[
    ("generic",      Listed,     Written),
    ("map",          Identity,   Written),
    ("reduce",       Reduced,    Written),
    ("transpose",    Permuted,   Input),
    ("broadcast",    Repeated,   Input),
    ("fill",         Pointwise,  Input),
    ("copy",         Pointwise,  Convert),
    ("elementwise",  Identity,   ApplyKind),
    ("contract",     Contracted, CastProducts),

    ("abs",          Pointwise,  Apply(Abs)),
    ("ceil",         Pointwise,  Apply(Ceil)),
    ("erf",          Pointwise,  Apply(Erf)),
    ("exp",          Pointwise,  Apply(Exp)),
    ("floor",        Pointwise,  Apply(Floor)),
    ("log",          Pointwise,  Apply(Log)),
    ("negf",         Pointwise,  Apply(Negf)),
    ("reciprocal",   Pointwise,  Apply(Reciprocal)),
    ("round",        Pointwise,  Apply(Round)),
    ("rsqrt",        Pointwise,  Apply(Rsqrt)),
    ("sqrt",         Pointwise,  Apply(Sqrt)),
    ("square",       Pointwise,  Apply(Square)),
    ("tanh",         Pointwise,  Apply(Tanh)),
    ("add",          Pointwise,  Apply(Add)),
    ("sub",          Pointwise,  Apply(Sub)),
    ("mul",          Pointwise,  Apply(Mul)),
    ("div",          Pointwise,  Apply(Div)),
    ("div_unsigned", Pointwise,  Apply(DivUnsigned)),
    ("max",          Pointwise,  Apply(MaxSigned)),
    ("min",          Pointwise,  Apply(MinSigned)),
    ("powf",         Pointwise,  Apply(Powf)),
    ("select",       Pointwise,  Apply(Select)),

    ("fill_rng_2d",                   Fixed("ij",        "_ _ _ ij"),                         Random),

    ("matmul",                        Usual("mnK",       "mK Kn mn"),                         CastProducts),
    ("batch_matmul",                  Usual("bmnK",      "bmK bKn bmn"),                      CastProducts),
    ("batch_reduce_matmul",           Usual("BmnK",      "BmK BKn mn"),                       Products),
    ("dot",                           Fixed("K",         "K K _"),                            Products),
    ("matvec",                        Fixed("mK",        "mK K m"),                           Products),
    ("vecmat",                        Fixed("nK",        "K Kn n"),                           Products),
    ("batch_matvec",                  Fixed("bmK",       "bmK bK bm"),                        Products),
    ("batch_vecmat",                  Fixed("bnK",       "bK bKn bn"),                        Products),
    ("mmt4d",                         Fixed("mnKijL",    "mKiL nKjL mnij"),                   Products),
    ("batch_mmt4d",                   Fixed("bmnKijL",   "bmKiL bnKjL bmnij"),                Products),
    ("quantized_matmul",              Fixed("mnK",       "mK Kn _ _ mn"),                     QuantizedProducts),
    ("quantized_batch_matmul",        Fixed("bmnK",      "bmK bKn _ _ bmn"),                  QuantizedProducts),

    ("conv_1d",                       Fixed("wW",        "(wW) W w"),                         Products),
    ("conv_2d",                       Fixed("hwHW",      "(hH)(wW) HW hw"),                   Products),
    ("conv_3d",                       Fixed("dhwDHW",    "(dD)(hH)(wW) DHW dhw"),             Products),
    ("conv_1d_ncw_fcw",               Fixed("nfwCW",     "nC(wW) fCW nfw"),                   Products),
    ("conv_1d_nwc_wcf",               Fixed("nwfWC",     "n(wW)C WCf nwf"),                   Products),
    ("conv_2d_nchw_fchw",             Fixed("nfhwCHW",   "nC(hH)(wW) fCHW nfhw"),             Products),
    ("conv_2d_nchw_fchw_q",           Fixed("nfhwCHW",   "nC(hH)(wW) fCHW _ _ nfhw"),         QuantizedProducts),
    ("conv_2d_ngchw_fgchw",           Fixed("ngfhwCHW",  "ngC(hH)(wW) fgCHW ngfhw"),          Products),
    ("conv_2d_ngchw_gfchw",           Fixed("ngfhwCHW",  "ngC(hH)(wW) gfCHW ngfhw"),          Products),
    ("conv_2d_ngchw_gfchw_q",         Fixed("ngfhwCHW",  "ngC(hH)(wW) gfCHW _ _ ngfhw"),      QuantizedProducts),
    ("conv_2d_nhwc_fhwc",             Fixed("nhwfHWC",   "n(hH)(wW)C fHWC nhwf"),             Products),
    ("conv_2d_nhwc_fhwc_q",           Fixed("nhwfHWC",   "n(hH)(wW)C fHWC _ _ nhwf"),         QuantizedProducts),
    ("conv_2d_nhwc_hwcf",             Fixed("nhwfHWC",   "n(hH)(wW)C HWCf nhwf"),             Products),
    ("conv_2d_nhwc_hwcf_q",           Fixed("nhwfHWC",   "n(hH)(wW)C HWCf _ _ nhwf"),         QuantizedProducts),
    ("conv_2d_nhwgc_gfhwc",           Fixed("nhwgfHWC",  "n(hH)(wW)gC gfHWC nhwgf"),          Products),
    ("conv_2d_nhwgc_gfhwc_q",         Fixed("nhwgfHWC",  "n(hH)(wW)gC gfHWC _ _ nhwgf"),      QuantizedProducts),
    ("conv_3d_ncdhw_fcdhw",           Fixed("nfdhwCDHW", "nC(dD)(hH)(wW) fCDHW nfdhw"),       Products),
    ("conv_3d_ndhwc_dhwcf",           Fixed("ndhwfDHWC", "n(dD)(hH)(wW)C DHWCf ndhwf"),       Products),
    ("conv_3d_ndhwc_dhwcf_q",         Fixed("ndhwfDHWC", "n(dD)(hH)(wW)C DHWCf _ _ ndhwf"),   QuantizedProducts),

    ("depthwise_conv_1d_ncw_cw",      Fixed("nwcW",      "nc(wW) cW ncw"),                    Products),
    ("depthwise_conv_1d_nwc_wc",      Fixed("nwcW",      "n(wW)c Wc nwc"),                    Products),
    ("depthwise_conv_1d_nwc_wcm",     Fixed("nwcmW",     "n(wW)c Wcm nwcm"),                  Products),
    ("depthwise_conv_2d_nchw_chw",    Fixed("nhwcHW",    "nc(hH)(wW) cHW nchw"),              Products),
    ("depthwise_conv_2d_nhwc_hwc",    Fixed("nhwcHW",    "n(hH)(wW)c HWc nhwc"),              Products),
    ("depthwise_conv_2d_nhwc_hwc_q",  Fixed("nhwcHW",    "n(hH)(wW)c HWc _ _ nhwc"),          QuantizedProducts),
    ("depthwise_conv_2d_nhwc_hwcm",   Fixed("nhwcmHW",   "n(hH)(wW)c HWcm nhwcm"),            Products),
    ("depthwise_conv_2d_nhwc_hwcm_q", Fixed("nhwcmHW",   "n(hH)(wW)c HWcm _ _ nhwcm"),        QuantizedProducts),
    ("depthwise_conv_3d_ncdhw_cdhw",  Fixed("ndhwDHWc",  "nc(dD)(hH)(wW) cDHW ncdhw"),        Products),
    ("depthwise_conv_3d_ndhwc_dhwc",  Fixed("ndhwDHWc",  "n(dD)(hH)(wW)c DHWc ndhwc"),        Products),
    ("depthwise_conv_3d_ndhwc_dhwcm", Fixed("ndhwmDHWc", "n(dD)(hH)(wW)c DHWcm ndhwcm"),      Products),

    ("pooling_ncw_max",               Fixed("ncwW",      "nc(wW) W ncw"),                     Pool(MaxSigned)),
    ("pooling_ncw_sum",               Fixed("ncwW",      "nc(wW) W ncw"),                     Pool(Add)),
    ("pooling_nwc_max",               Fixed("nwcW",      "n(wW)c W nwc"),                     Pool(MaxSigned)),
    ("pooling_nwc_max_unsigned",      Fixed("nwcW",      "n(wW)c W nwc"),                     Pool(MaxUnsigned)),
    ("pooling_nwc_min",               Fixed("nwcW",      "n(wW)c W nwc"),                     Pool(MinSigned)),
    ("pooling_nwc_min_unsigned",      Fixed("nwcW",      "n(wW)c W nwc"),                     Pool(MinUnsigned)),
    ("pooling_nwc_sum",               Fixed("nwcW",      "n(wW)c W nwc"),                     Pool(Add)),
    ("pooling_nchw_max",              Fixed("nchwHW",    "nc(hH)(wW) HW nchw"),               Pool(MaxSigned)),
    ("pooling_nchw_sum",              Fixed("nchwHW",    "nc(hH)(wW) HW nchw"),               Pool(Add)),
    ("pooling_nhwc_max",              Fixed("nhwcHW",    "n(hH)(wW)c HW nhwc"),               Pool(MaxSigned)),
    ("pooling_nhwc_max_unsigned",     Fixed("nhwcHW",    "n(hH)(wW)c HW nhwc"),               Pool(MaxUnsigned)),
    ("pooling_nhwc_min",              Fixed("nhwcHW",    "n(hH)(wW)c HW nhwc"),               Pool(MinSigned)),
    ("pooling_nhwc_min_unsigned",     Fixed("nhwcHW",    "n(hH)(wW)c HW nhwc"),               Pool(MinUnsigned)),
    ("pooling_nhwc_sum",              Fixed("nhwcHW",    "n(hH)(wW)c HW nhwc"),               Pool(Add)),
    ("pooling_ndhwc_max",             Fixed("ndhwcDHW",  "n(dD)(hH)(wW)c DHW ndhwc"),         Pool(MaxSigned)),
    ("pooling_ndhwc_min",             Fixed("ndhwcDHW",  "n(dD)(hH)(wW)c DHW ndhwc"),         Pool(MinSigned)),
    ("pooling_ndhwc_sum",             Fixed("ndhwcDHW",  "n(dD)(hH)(wW)c DHW ndhwc"),         Pool(Add)),
];

/// The row of a structured op.
pub(super) fn find(name: OpNameRef<'_>) -> Option<(Maps, Body)> {
    static BY_NAME: LazyLock<FxHashMap<&[u8], (Maps, Body)>> =
        LazyLock::new(|| OPS.iter().map(|&(name, maps, body)| (name.as_bytes(), (maps, body))).collect());
    BY_NAME.get(name.as_bytes().strip_prefix(b"linalg.")?).copied()
}

impl Maps {
    /// In how many dimensions a window slides.
    pub(super) fn window_rank(self) -> usize {
        if let Fixed(_, operands) = self { operands.bytes().filter(|&letter| letter == b'(').count() } else { 0 }
    }
}
