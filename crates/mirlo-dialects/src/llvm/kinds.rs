//! The attributes, each with its code in bytecode and its fields. Text and bytecode have those in the same order.

use self::Form::*;
use super::names::*;

pub(super) struct Kind {
    pub(super) mnemonic: &'static str,
    /// Without one it is stored as text.
    pub(super) code: Option<u64>,
    pub(super) fields: &'static [Field],
}

pub(super) struct Field {
    pub(super) name: &'static str,
    pub(super) form: Form,
    /// If not, it is absent in place of a zero, a `false` or an empty list.
    pub(super) is_required: bool,
}

/// What a field holds. In the IR a number is a `ui64`, and a list is an array.
#[derive(Clone, Copy)]
pub(super) enum Form {
    Bool,
    U32,
    U64,
    /// A number that can be absent, and is not if it is zero.
    OptionalU32,
    Case(&'static Names),
    Flags(&'static Names),
    Numbers,
    /// A string that bytecode has without an attribute around it.
    String,
    Any,
    /// An attribute that text shows without `#llvm.` and this mnemonic, if it has that.
    Own(&'static str),
    /// Attributes, which may be `Own`.
    List(Option<&'static str>),
    /// `tbaa_member` attributes, in braces.
    Members,
    /// An attribute that the code has no place for, so that what has one is stored as text.
    Unstored,
}

impl Kind {
    pub(super) fn named(mnemonic: &[u8]) -> Option<&'static Self> {
        KINDS.iter().find(|kind| kind.mnemonic.as_bytes() == mnemonic)
    }

    pub(super) fn with_code(code: u64) -> Option<&'static Self> {
        KINDS.iter().find(|kind| kind.code == Some(code))
    }
}

const fn kind(mnemonic: &'static str, code: Option<u64>, fields: &'static [Field]) -> Kind {
    Kind { mnemonic, code, fields }
}

const fn needs(name: &'static str, form: Form) -> Field {
    Field { name, form, is_required: true }
}

const fn may(name: &'static str, form: Form) -> Field {
    Field { name, form, is_required: false }
}

const fn any(name: &'static str) -> Field {
    may(name, Any)
}

const TAG: Form = Case(&TAGS);
const FILE: Form = Own("di_file");
const EXPRESSION: Form = Own("di_expression");
const LOOP: Form = Own("loop_annotation");
const NODES: Form = List(None);

#[rustfmt::skip]
static KINDS: &[Kind] = &[
    kind("di_basic_type", Some(0), &[
        may("tag", TAG), needs("name", String), may("sizeInBits", U64), may("encoding", Case(&ENCODINGS)),
    ]),
    kind("di_compile_unit", Some(1), &[
        needs("id", Any), needs("sourceLanguage", Case(&LANGUAGES)), needs("file", FILE), any("producer"),
        needs("isOptimized", Bool), needs("emissionKind", Case(&EMISSIONS)), may("nameTableKind", Case(&NAME_TABLES)),
        may("splitDebugFilename", Unstored),
    ]),
    kind("di_composite_type", Some(2), &[
        any("recId"), may("isRecSelf", Bool), may("tag", TAG), any("name"), may("file", FILE), may("line", U32),
        any("scope"), any("baseType"), may("flags", Flags(&FLAGS)), may("sizeInBits", U64), may("alignInBits", U64),
        may("dataLocation", EXPRESSION), may("rank", EXPRESSION), may("allocated", EXPRESSION),
        may("associated", EXPRESSION), may("elements", NODES),
    ]),
    kind("di_derived_type", Some(3), &[
        may("tag", TAG), any("name"), any("baseType"), may("sizeInBits", U64), may("alignInBits", U32),
        may("offsetInBits", U64), may("dwarfAddressSpace", OptionalU32), any("extraData"),
    ]),
    kind("di_expression_elem", Some(4), &[needs("opcode", Case(&OPERATIONS)), may("arguments", Numbers)]),
    kind("di_expression", Some(5), &[may("operations", List(Some("di_expression_elem")))]),
    kind("di_file", Some(6), &[needs("name", String), needs("directory", String)]),
    kind("di_global_variable", Some(7), &[
        any("scope"), any("name"), any("linkageName"), needs("file", FILE), needs("line", U32), needs("type", Any),
        may("isLocalToUnit", Bool), may("isDefined", Bool), may("alignInBits", U32),
    ]),
    kind("di_global_variable_expression", Some(8), &[
        needs("var", Own("di_global_variable")), may("expr", EXPRESSION),
    ]),
    kind("di_imported_entity", Some(9), &[
        may("tag", TAG), needs("scope", Any), needs("entity", Any), may("file", FILE), may("line", U32), any("name"),
        may("elements", NODES),
    ]),
    kind("di_label", Some(10), &[needs("scope", Any), any("name"), may("file", FILE), may("line", U32)]),
    kind("di_lexical_block", Some(11), &[
        needs("scope", Any), may("file", FILE), may("line", U32), may("column", U32),
    ]),
    kind("di_lexical_block_file", Some(12), &[needs("scope", Any), may("file", FILE), needs("discriminator", U32)]),
    kind("di_local_variable", Some(13), &[
        needs("scope", Any), any("name"), may("file", FILE), may("line", U32), may("arg", U32), may("alignInBits", U32),
        any("type"), may("flags", Flags(&FLAGS)),
    ]),
    kind("di_namespace", Some(14), &[any("name"), any("scope"), needs("exportSymbols", Bool)]),
    kind("di_subprogram", Some(15), &[
        any("recId"), may("isRecSelf", Bool), any("id"), may("compileUnit", Own("di_compile_unit")), any("scope"),
        any("name"), any("linkageName"), may("file", FILE), may("line", U32), may("scopeLine", U32),
        may("subprogramFlags", Flags(&SUBPROGRAM_FLAGS)), may("type", Own("di_subroutine_type")),
        may("retainedNodes", NODES), may("annotations", NODES),
    ]),
    kind("di_subrange", Some(16), &[any("count"), any("lowerBound"), any("upperBound"), any("stride")]),
    kind("di_subroutine_type", Some(17), &[may("callingConvention", Case(&CONVENTIONS)), may("types", NODES)]),
    kind("loop_annotation", Some(18), &[
        any("disableNonforced"), may("vectorize", Own("loop_vectorize")), may("interleave", Own("loop_interleave")),
        may("unroll", Own("loop_unroll")), may("unrollAndJam", Own("loop_unroll_and_jam")),
        may("licm", Own("loop_licm")), may("distribute", Own("loop_distribute")), may("pipeline", Own("loop_pipeline")),
        may("peeled", Own("loop_peeled")), may("unswitch", Own("loop_unswitch")), any("mustProgress"),
        any("isVectorized"), any("startLoc"), any("endLoc"), may("parallelAccesses", List(Some("access_group"))),
    ]),
    kind("access_group", None, &[needs("id", Any)]),
    kind("alias_scope", None, &[needs("id", Any), needs("domain", Own("alias_scope_domain")), any("description")]),
    kind("alias_scope_domain", None, &[needs("id", Any), any("description")]),
    kind("di_annotation", None, &[needs("name", Any), needs("value", Any)]),
    kind("di_common_block", None, &[
        needs("scope", Any), may("decl", Own("di_global_variable")), needs("name", Any), may("file", FILE),
        may("line", U32),
    ]),
    kind("di_generic_subrange", None, &[
        any("count"), needs("lowerBound", Any), any("upperBound"), needs("stride", Any),
    ]),
    kind("di_module", None, &[
        may("file", FILE), any("scope"), any("name"), any("configMacros"), any("includePath"), any("apinotes"),
        may("line", U32), may("isDecl", Bool),
    ]),
    kind("di_null_type", None, &[]),
    kind("di_string_type", None, &[
        may("tag", TAG), needs("name", Any), may("sizeInBits", U64), may("alignInBits", U32), any("stringLength"),
        may("stringLengthExp", EXPRESSION), may("stringLocationExp", EXPRESSION), may("encoding", Case(&ENCODINGS)),
    ]),
    kind("loop_distribute", None, &[
        any("disable"), may("followupCoincident", LOOP), may("followupSequential", LOOP), may("followupFallback", LOOP),
        may("followupAll", LOOP),
    ]),
    kind("loop_interleave", None, &[needs("count", Any)]),
    kind("loop_licm", None, &[any("disable"), any("versioningDisable")]),
    kind("loop_peeled", None, &[any("count")]),
    kind("loop_pipeline", None, &[any("disable"), any("initiationinterval")]),
    kind("loop_unroll", None, &[
        any("disable"), any("count"), any("runtimeDisable"), any("full"), may("followupUnrolled", LOOP),
        may("followupRemainder", LOOP), may("followupAll", LOOP),
    ]),
    kind("loop_unroll_and_jam", None, &[
        any("disable"), any("count"), may("followupOuter", LOOP), may("followupInner", LOOP),
        may("followupRemainderOuter", LOOP), may("followupRemainderInner", LOOP), may("followupAll", LOOP),
    ]),
    kind("loop_unswitch", None, &[any("partialDisable")]),
    kind("loop_vectorize", None, &[
        any("disable"), any("predicateEnable"), any("scalableEnable"), any("width"), may("followupVectorized", LOOP),
        may("followupEpilogue", LOOP), may("followupAll", LOOP),
    ]),
    kind("mmra_tag", None, &[needs("prefix", String), needs("suffix", String)]),
    kind("tbaa_member", None, &[needs("typeDesc", Any), needs("offset", U64)]),
    kind("tbaa_root", None, &[any("id")]),
    kind("tbaa_tag", None, &[
        needs("base_type", Own("tbaa_type_desc")), needs("access_type", Own("tbaa_type_desc")), needs("offset", U64),
        may("constant", Bool),
    ]),
    kind("tbaa_type_desc", None, &[needs("id", String), needs("members", Members)]),
];
