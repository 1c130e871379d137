//! Functions that apply one op to constants.

use fastrand::Rng;

use super::literals::Number::{self, Index, Integer};
use super::literals::{pick, word};

pub(super) const ON_INTEGERS: &str = "addi subi muli andi ori xori maxsi maxui minsi minui divsi divui ceildivsi \
    ceildivui floordivsi remsi remui shli shrsi shrui";
pub(super) const ON_FLOATS: &str = "addf subf mulf divf remf maximumf minimumf maxnumf minnumf";
const ON_INDICES: &str =
    "add sub mul and or xor maxs maxu mins minu divs divu ceildivs ceildivu floordivs rems remu shl shrs shru";
pub(super) const INTEGER_TESTS: &str = "eq ne slt sle sgt sge ult ule ugt uge";
const FLOAT_TESTS: &str = "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true";
const FUNCTIONS: &str = "absf ceil floor round roundeven trunc sqrt rsqrt cbrt exp exp2 expm1 log log2 log10 log1p erf \
    erfc sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh";

/// An op, as its name and whatever comes before its operands, with the types of its operands and of its results.
struct Signature {
    head: String,
    operands: Vec<Number>,
    results: Vec<Number>,
}

fn signature(rng: &mut Rng) -> Signature {
    let (sized, float, bit) = (Number::integer(rng), Number::float(rng), Integer(1));
    let int = if rng.u8(..8) == 0 { Index } else { sized };
    let (prefix, words, operands, results) = match rng.u8(..24) {
        0..5 => ("arith.", ON_INTEGERS, vec![int, int], vec![int]),
        5 => ("arith.cmpi ", INTEGER_TESTS, vec![int, int], vec![bit]),
        6 if rng.bool() => ("arith.", "addui_extended", vec![sized, sized], vec![sized, bit]),
        6 => ("arith.", "mulsi_extended mului_extended", vec![sized, sized], vec![sized, sized]),
        7..11 => ("arith.", ON_FLOATS, vec![float, float], vec![float]),
        11 => ("arith.cmpf ", FLOAT_TESTS, vec![float, float], vec![bit]),
        12 if rng.bool() => ("arith.", "negf", vec![float], vec![float]),
        12 => ("arith.", "select", vec![bit, float, float], vec![float]),
        13..17 => cast(rng, sized, float),
        17 => ("math.", "absi ctlz cttz ctpop", vec![int], vec![int]),
        18 if rng.bool() => ("math.", "ipowi", vec![int, int], vec![int]),
        18 => ("math.", "isfinite isinf isnan isnormal", vec![float], vec![bit]),
        19 => ("math.", "copysign powf atan2", vec![float, float], vec![float]),
        20 | 21 => ("math.", FUNCTIONS, vec![float], vec![float]),
        22 => ("index.", ON_INDICES, vec![Index, Index], vec![Index]),
        _ if rng.bool() => ("index.cmp ", INTEGER_TESTS, vec![Index, Index], vec![bit]),
        _ if rng.bool() => ("index.", "casts castu", vec![sized], vec![Index]),
        _ => ("index.", "casts castu", vec![Index], vec![sized]),
    };
    Signature { head: format!("{prefix}{}", word(rng, words)), operands, results }
}

fn cast(rng: &mut Rng, int: Number, float: Number) -> (&'static str, &'static str, Vec<Number>, Vec<Number>) {
    let (other_int, other_float) = (Number::integer(rng), Number::float(rng));
    let (words, from, to) = match rng.u8(..8) {
        0 if int.width() < other_int.width() => ("extsi extui", int, other_int),
        0 if int.width() > other_int.width() => ("trunci", int, other_int),
        1..4 if float.width() < other_float.width() => ("extf", float, other_float),
        1..4 if float.width() > other_float.width() => ("truncf", float, other_float),
        4 => ("sitofp uitofp", int, float),
        5 => ("fptosi fptoui", float, int),
        6 if rng.bool() => ("index_cast index_castui", int, Index),
        6 => ("index_cast index_castui", Index, int),
        _ if rng.bool() => ("bitcast", float, Integer(float.width())),
        _ => ("bitcast", Integer(float.width()), float),
    };
    ("arith.", words, vec![from], vec![to])
}

/// A function that returns what a random op gives for scalars, splats, dense elements or poison.
pub(super) fn case(rng: &mut Rng, number: usize) -> String {
    let Signature { head, operands, results } = signature(rng);
    let is_index = head.starts_with("index.");
    let shape = if is_index { None } else { pick(rng, &[None, None, None, Some("vector<3x"), Some("tensor<3x")]) };
    let ty = |number: &Number| shape.map_or(number.name(), |shape| format!("{shape}{}>", number.name()));
    let mut text = format!("func.func @f{number}() -> ({}) {{\n", list(results.iter().map(ty)));
    for (index, operand) in operands.iter().enumerate() {
        let constant = match (rng.u8(..40), shape) {
            // mlir-opt crashes on a carry of poison.
            (0, _) if !is_index && head != "arith.addui_extended" => "ub.poison".to_owned(),
            (_, None) => format!("arith.constant {}", operand.literal(rng)),
            (..15, _) => format!("arith.constant dense<{}>", operand.literal(rng)),
            _ => format!("arith.constant dense<[{}]>", list((0..3).map(|_| operand.literal(rng)))),
        };
        text += &format!("  %{index} = {constant} : {}\n", ty(operand));
    }
    let (values, from, to) =
        (list((0..operands.len()).map(|index| format!("%{index}"))), ty(&operands[0]), ty(&results[0]));
    let rest = match head.split(['.', ' ']).nth(1).unwrap_or_default() {
        "cmp" => format!("({values})"),
        "cmpi" | "cmpf" => format!(", {values} : {from}"),
        "addui_extended" => format!(" {values} : {to}, {}", ty(&results[1])),
        "select" => format!(" {values} : {from}, {to}"),
        name if operands.len() == 1 && from != to && !name.starts_with("is") => format!(" {values} : {from} to {to}"),
        _ if is_index => format!(" {values}"),
        _ => format!(" {values} : {from}"),
    };
    let returned = list((0..results.len()).map(|index| format!("%r#{index}")));
    text + &format!(
        "  %r:{} = {head}{rest}\n  return {returned} : {}\n}}\n",
        results.len(),
        list(results.iter().map(ty))
    )
}

pub(super) fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}
