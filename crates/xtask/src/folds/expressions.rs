//! Functions of a few ops on their arguments and on constants, which meet the identities and the patterns.

use fastrand::Rng;
use mirlo::FloatKind::{BF16, F16, F32, F64};

use super::constants::{INTEGER_TESTS, ON_FLOATS, ON_INTEGERS, list};
use super::literals::Number::{self, Float, Index, Integer};
use super::literals::{pick, word};

/// How many lists of arguments each function is called with.
const CALLS: usize = 6;

struct Body<'a> {
    rng: &'a mut Rng,
    text: String,
    /// The type of each value so far, whose name is its position.
    values: Vec<Number>,
    arguments: Vec<usize>,
}

/// A function, and one that returns what that gives for several lists of constants.
pub(super) fn case(rng: &mut Rng, number: usize) -> (String, String) {
    let ty = pick(rng, &[Integer(1), Integer(8), Integer(8), Integer(16), Integer(32), Index, Float(F32), Float(F16)]);
    let mut body = Body { rng, text: String::new(), values: Vec::new(), arguments: Vec::new() };
    let result = body.op(ty, 3);
    let Body { text, values, arguments, .. } = body;
    let (ty, types) = (ty.name(), list(arguments.iter().map(|&at| values[at].name())));
    let parameters = list(arguments.iter().map(|&at| format!("%{at}: {}", values[at].name())));
    let function = format!("func.func @f{number}({parameters}) -> {ty} {{\n{text}  return %{result} : {ty}\n}}\n");

    let results = list((0..CALLS).map(|_| ty.clone()));
    let mut caller = format!("func.func @call{number}() -> ({results}) {{\n");
    for call in 0..CALLS {
        for &at in &arguments {
            caller +=
                &format!("  %a{call}_{at} = arith.constant {} : {}\n", literal(rng, values[at]), values[at].name());
        }
        let given = list(arguments.iter().map(|at| format!("%a{call}_{at}")));
        caller += &format!("  %{call} = call @f{number}({given}) : ({types}) -> {ty}\n");
    }
    (function, caller + &format!("  return {} : {results}\n}}\n", list((0..CALLS).map(|call| format!("%{call}")))))
}

/// Mostly a number that some identity looks for.
fn literal(rng: &mut Rng, ty: Number) -> String {
    match ty {
        Float(kind) => format!("{:#X}", kind.bits_of(pick(rng, &[0.0, -0.0, 1.0, 1.0, -1.0, 0.1, 3.0, 1000.0]))),
        _ if rng.bool() => word(rng, "0 1 -1").to_owned(),
        _ => ty.literal(rng),
    }
}

impl Body<'_> {
    fn define(&mut self, ty: Number, text: &str) -> usize {
        self.text += &format!("  %{} = {text}\n", self.values.len());
        self.values.push(ty);
        self.values.len() - 1
    }

    fn operand(&mut self, ty: Number, depth: u32) -> usize {
        let known: Vec<usize> = (0..self.values.len()).filter(|&at| self.values[at] == ty).collect();
        match self.rng.u8(..8) {
            0..4 if depth > 0 => self.op(ty, depth - 1),
            0 | 4 | 5 if !known.is_empty() => pick(self.rng, &known),
            1 | 6 => {
                let literal = literal(self.rng, ty);
                self.define(ty, &format!("arith.constant {literal} : {}", ty.name()))
            }
            _ => {
                self.arguments.push(self.values.len());
                self.values.push(ty);
                self.values.len() - 1
            }
        }
    }

    fn op(&mut self, ty: Number, depth: u32) -> usize {
        let (name, int) = (ty.name(), Integer(pick(self.rng, &[1, 8, 8, 16, 32, 64])));
        let float = Float(pick(self.rng, &[BF16, F16, F32, F64]));
        let (words, from) = match (ty, self.rng.u8(..10)) {
            (_, 0) => {
                let [condition, a, b] = [Integer(1), ty, ty].map(|ty| self.operand(ty, depth));
                return self.define(ty, &format!("arith.select %{condition}, %{a}, %{b} : {name}"));
            }
            (Integer(1), 1..6) => {
                let (test, [a, b]) = (word(self.rng, INTEGER_TESTS), [int; 2].map(|ty| self.operand(ty, depth)));
                return self.define(ty, &format!("arith.cmpi {test}, %{a}, %{b} : {}", int.name()));
            }
            (Integer(_), 1..4) if int.width() < ty.width() => ("extsi extui", int),
            (Integer(_), 1..4) if int.width() > ty.width() => ("trunci", int),
            (Integer(_), 1..4) => ("index_cast index_castui", Index),
            (Index, 1..4) => ("index_cast index_castui", int),
            (Float(_), 1..4) if float.width() < ty.width() => ("extf", float),
            (Float(_), 1..4) if float.width() > ty.width() => ("truncf", float),
            (Float(_), 1..4) => ("sitofp uitofp", int),
            (Float(_), 4..7) => {
                let a = self.operand(ty, depth);
                return self.define(ty, &format!("arith.negf %{a} : {name}"));
            }
            (Float(_), _) => (ON_FLOATS, ty),
            (_, 4..7) => ("addi subi", ty),
            (_, 7 | 8) => ("muli andi ori xori", ty),
            _ => (ON_INTEGERS, ty),
        };
        let (op, a) = (word(self.rng, words), self.operand(from, depth));
        let text = match from == ty {
            true => format!("arith.{op} %{a}, %{} : {name}", self.operand(ty, depth)),
            false => format!("arith.{op} %{a} : {} to {name}", from.name()),
        };
        self.define(ty, &text)
    }
}
