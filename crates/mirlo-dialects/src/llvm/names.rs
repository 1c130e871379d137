//! The names of DWARF's constants and of LLVM's flags, as MLIR 22 spells them.

use std::sync::OnceLock;

/// Names for numbers, which share a prefix.
pub(super) struct Names {
    pub(super) prefix: &'static str,
    /// Each is `name=hex`, or else has the number after that of the one before. They count from 1.
    text: &'static str,
    parsed: OnceLock<Vec<(&'static str, u64)>>,
}

impl Names {
    const fn new(prefix: &'static str, text: &'static str) -> Self {
        Self { prefix, text, parsed: OnceLock::new() }
    }

    /// The name of `number`, without the prefix.
    pub(super) fn name(&self, number: u64) -> Option<&'static str> {
        self.all().find(|case| case.1 == number).map(|case| case.0)
    }

    pub(super) fn number(&self, name: &str) -> Option<u64> {
        let name = name.strip_prefix(self.prefix)?;
        self.all().find(|case| case.0 == name).map(|case| case.1)
    }

    /// The flags that are set in `bits`, but for those that are part of a wider one that is.
    pub(super) fn flags(&self, bits: u64) -> impl Iterator<Item = (&'static str, u64)> + Clone {
        let set = self.all().filter(move |case| case.1 & !bits == 0);
        set.clone().filter(move |case| !set.clone().any(|wider| wider.1 != case.1 && case.1 & !wider.1 == 0))
    }

    fn all(&self) -> impl Iterator<Item = (&'static str, u64)> + Clone {
        let case = |last: &mut u64, word: &'static str| {
            let (name, number) = word.split_once("=0x").map_or((word, None), |(name, hex)| (name, Some(hex)));
            *last = number.map_or(*last + 1, |hex| u64::from_str_radix(hex, 16).expect("the tables have hex numbers"));
            Some((name, *last))
        };
        self.parsed.get_or_init(|| self.text.split_ascii_whitespace().scan(0, case).collect()).iter().copied()
    }
}

pub(super) static EMISSIONS: Names = Names::new("", "None=0x0 Full LineTablesOnly DebugDirectivesOnly");

pub(super) static NAME_TABLES: Names = Names::new("", "Default=0x0 GNU None Apple");

pub(super) static FLAGS: Names = Names::new(
    "",
    "Private Protected Public FwdDecl AppleBlock=0x8 ReservedBit4=0x10 Virtual=0x20 Artificial=0x40 Explicit=0x80 \
     Prototyped=0x100 ObjcClassComplete=0x200 ObjectPointer=0x400 Vector=0x800 StaticMember=0x1000 \
     LValueReference=0x2000 RValueReference=0x4000 ExportSymbols=0x8000 SingleInheritance=0x10000 \
     MultipleInheritance=0x10000 VirtualInheritance=0x10000 IntroducedVirtual=0x40000 BitField=0x80000 \
     NoReturn=0x100000 TypePassByValue=0x400000 TypePassByReference=0x800000 EnumClass=0x1000000 Thunk=0x2000000 \
     NonTrivial=0x4000000 BigEndian=0x8000000 LittleEndian=0x10000000 AllCallsDescribed=0x20000000",
);

pub(super) static SUBPROGRAM_FLAGS: Names = Names::new(
    "",
    "Virtual=0x1 PureVirtual=0x2 LocalToUnit=0x4 Definition=0x8 Optimized=0x10 Pure=0x20 Elemental=0x40 \
     Recursive=0x80 MainSubprogram=0x100 Deleted=0x200 ObjCDirect=0x800",
);

pub(super) static TAGS: Names = Names::new(
    "DW_TAG_",
    "array_type class_type entry_point enumeration_type formal_parameter imported_declaration=0x8 label=0xa \
     lexical_block member=0xd pointer_type=0xf reference_type compile_unit string_type structure_type \
     subroutine_type=0x15 typedef union_type unspecified_parameters variant common_block common_inclusion \
     inheritance inlined_subroutine module ptr_to_member_type set_type subrange_type with_stmt access_declaration \
     base_type catch_block const_type constant enumerator file_type friend namelist namelist_item packed_type \
     subprogram template_type_parameter template_value_parameter thrown_type try_block variant_part variable \
     volatile_type dwarf_procedure restrict_type interface_type namespace imported_module unspecified_type \
     partial_unit imported_unit condition=0x3f shared_type type_unit rvalue_reference_type template_alias \
     coarray_type generic_subrange dynamic_type atomic_type call_site call_site_parameter skeleton_unit \
     immutable_type MIPS_loop=0x4081 format_label=0x4101 function_template class_template GNU_BINCL GNU_EINCL \
     GNU_template_template_param GNU_template_parameter_pack GNU_formal_parameter_pack GNU_call_site \
     GNU_call_site_parameter APPLE_property=0x4200 SUN_function_template SUN_class_template SUN_struct_template \
     SUN_union_template SUN_indirect_inheritance SUN_codeflags SUN_memop_info SUN_omp_child_func \
     SUN_rtti_descriptor SUN_dtor_info SUN_dtor SUN_f90_interface SUN_fortran_vax_structure SUN_hi=0x42ff \
     LLVM_ptrauth_type ALTIUM_circ_type=0x5101 ALTIUM_mwa_circ_type ALTIUM_rev_carry_type ALTIUM_rom=0x5111 \
     LLVM_annotation=0x6000 GHS_namespace=0x8004 GHS_using_namespace GHS_using_declaration GHS_template_templ_param \
     UPC_shared_type=0x8765 UPC_strict_type UPC_relaxed PGI_kanji_type=0xa000 PGI_interface_block=0xa020 \
     BORLAND_property=0xb000 BORLAND_Delphi_string BORLAND_Delphi_dynamic_array BORLAND_Delphi_set \
     BORLAND_Delphi_variant",
);

pub(super) static ENCODINGS: Names = Names::new(
    "DW_ATE_",
    "address boolean complex_float float signed signed_char unsigned unsigned_char imaginary_float packed_decimal \
     numeric_string edited signed_fixed unsigned_fixed decimal_float UTF UCS ASCII HP_complex_float=0x81 \
     HP_float128 HP_complex_float128 HP_floathpintel HP_imaginary_float90 HP_imaginary_float128",
);

pub(super) static LANGUAGES: Names = Names::new(
    "DW_LANG_",
    "C89 C Ada83 C_plus_plus Cobol74 Cobol85 Fortran77 Fortran90 Pascal83 Modula2 Java C99 Ada95 Fortran95 PLI ObjC \
     ObjC_plus_plus UPC D Python OpenCL Go Modula3 Haskell C_plus_plus_03 C_plus_plus_11 OCaml Rust C11 Swift Julia \
     Dylan C_plus_plus_14 Fortran03 Fortran08 RenderScript BLISS Kotlin Zig Crystal C_plus_plus_17=0x2a \
     C_plus_plus_20 C17 Fortran18 Ada2005 Ada2012 HIP Assembly C_sharp Mojo GLSL GLSL_ES HLSL OpenCL_CPP \
     CPP_for_OpenCL SYCL Metal=0x3d Ruby=0x40 Move Hylo Mips_Assembler=0x8001 GOOGLE_RenderScript=0x8e57 \
     BORLAND_Delphi=0xb000",
);

pub(super) static CONVENTIONS: Names = Names::new(
    "DW_CC_",
    "normal program nocall pass_by_reference pass_by_value GNU_renesas_sh=0x40 GNU_borland_fastcall_i386 \
     BORLAND_safecall=0xb0 BORLAND_stdcall BORLAND_pascal BORLAND_msfastcall BORLAND_msreturn BORLAND_thiscall \
     BORLAND_fastcall LLVM_vectorcall=0xc0 LLVM_Win64 LLVM_X86_64SysV LLVM_AAPCS LLVM_AAPCS_VFP LLVM_IntelOclBicc \
     LLVM_SpirFunction LLVM_DeviceKernel LLVM_Swift LLVM_PreserveMost LLVM_PreserveAll LLVM_X86RegCall LLVM_M68kRTD \
     LLVM_PreserveNone LLVM_RISCVVectorCall LLVM_SwiftTail LLVM_RISCVVLSCall GDB_IBM_OpenCL=0xff",
);

pub(super) static OPERATIONS: Names = Names::new(
    "DW_OP_",
    "addr=0x3 deref=0x6 const1u=0x8 const1s const2u const2s const4u const4s const8u const8s constu consts dup drop \
     over pick swap rot xderef abs and div minus mod mul neg not or plus plus_uconst shl shr shra xor bra eq ge gt \
     le lt ne skip lit0 lit1 lit2 lit3 lit4 lit5 lit6 lit7 lit8 lit9 lit10 lit11 lit12 lit13 lit14 lit15 lit16 \
     lit17 lit18 lit19 lit20 lit21 lit22 lit23 lit24 lit25 lit26 lit27 lit28 lit29 lit30 lit31 reg0 reg1 reg2 reg3 \
     reg4 reg5 reg6 reg7 reg8 reg9 reg10 reg11 reg12 reg13 reg14 reg15 reg16 reg17 reg18 reg19 reg20 reg21 reg22 \
     reg23 reg24 reg25 reg26 reg27 reg28 reg29 reg30 reg31 breg0 breg1 breg2 breg3 breg4 breg5 breg6 breg7 breg8 \
     breg9 breg10 breg11 breg12 breg13 breg14 breg15 breg16 breg17 breg18 breg19 breg20 breg21 breg22 breg23 breg24 \
     breg25 breg26 breg27 breg28 breg29 breg30 breg31 regx fbreg bregx piece deref_size xderef_size nop \
     push_object_address call2 call4 call_ref form_tls_address call_frame_cfa bit_piece implicit_value stack_value \
     implicit_pointer addrx constx entry_value const_type regval_type deref_type xderef_type convert reinterpret \
     GNU_push_tls_address=0xe0 HP_is_value HP_fltconst4 HP_fltconst8 HP_mod_range HP_unmod_range HP_tls \
     INTEL_bit_piece=0xe8 LLVM_user WASM_location=0xed WASM_location_int APPLE_uninit=0xf0 \
     GNU_implicit_pointer=0xf2 GNU_entry_value PGI_omp_thread_num=0xf8 GNU_addr_index=0xfb GNU_const_index \
     LLVM_fragment=0x1000 LLVM_convert LLVM_tag_offset LLVM_entry_value LLVM_implicit_pointer LLVM_arg \
     LLVM_extract_bits_sext LLVM_extract_bits_zext",
);
