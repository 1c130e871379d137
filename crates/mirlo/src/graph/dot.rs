//! The DOT language. Text from a module gets into the output only as a [`Quoted`] label.

use std::fmt::{self, Display, Write as _};
use std::io::{self, BufWriter, Write};

use mirlo_core::{Block, Op, Region, Value};
use rustc_hash::FxHashMap;

/// What a node stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Node {
    Op(Op),
    /// What comes after the regions of an op.
    After(Op),
    Block(Block),
    Value(Value),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Cluster {
    Region(Region),
    Block(Block),
}

#[derive(Clone, Copy)]
pub(super) enum Shape {
    Code,
    Constant,
    Value,
    Point,
}

#[derive(Clone, Copy)]
pub(super) enum Edge {
    Plain,
    /// A branch, which ends at the border of the cluster if there is one.
    Branch(Option<Cluster>),
    Enters(Cluster),
    Leaves(Cluster),
}

/// A graph that is being written.
pub(super) struct Dot<'a> {
    out: BufWriter<&'a mut dyn Write>,
    /// They come last, since an edge inside a cluster would pull both its ends into that.
    edges: Vec<u8>,
    /// Both are numbered as they are first mentioned, so that the format of the input does not show.
    nodes: FxHashMap<Node, usize>,
    clusters: FxHashMap<Cluster, usize>,
    depth: usize,
}

const PREAMBLE: &str = r##"digraph {
  graph [compound=true, fontname=Helvetica, fontsize=11, labeljust=l, ranksep=0.3]
  node [shape=box, style="filled,rounded", fillcolor="#e3edfa", color="#5b7aa6", fontname=Courier, fontsize=10, height=0.3]
  edge [color="#555555", arrowsize=0.7, fontname=Helvetica, fontsize=9]
"##;

impl<'a> Dot<'a> {
    pub(super) fn start(mut out: BufWriter<&'a mut dyn Write>) -> io::Result<Self> {
        out.write_all(PREAMBLE.as_bytes())?;
        Ok(Self { out, edges: Vec::new(), nodes: FxHashMap::default(), clusters: FxHashMap::default(), depth: 1 })
    }

    /// A label that ends with a line end is aligned to the left.
    pub(super) fn node(&mut self, node: Node, shape: Shape, label: &str) -> io::Result<()> {
        let look = match shape {
            Shape::Code => "",
            Shape::Constant => r##", fillcolor="#f0f0f0", color="#999999""##,
            Shape::Value => r##", shape=ellipse, fillcolor="#fdf3d8", color="#b8963e""##,
            Shape::Point => ", shape=point, height=0.08",
        };
        let number = number(&mut self.nodes, node);
        self.line(format_args!("n{number} [label={}{look}]", Quoted(label)))
    }

    pub(super) fn edge(&mut self, from: Node, to: Node, edge: Edge, label: &str) -> io::Result<()> {
        let [from, to] = [from, to].map(|node| number(&mut self.nodes, node));
        let mut cluster = |cluster| number(&mut self.clusters, cluster);
        // The space keeps the label off the line.
        let label = if label.is_empty() { String::new() } else { format!(" {label}") };
        write!(self.edges, "  n{from} -> n{to} [label={}", Quoted(&label))?;
        match edge {
            Edge::Plain => writeln!(self.edges, "]"),
            Edge::Branch(None) => writeln!(self.edges, ", style=dashed]"),
            Edge::Branch(Some(to)) => writeln!(self.edges, ", style=dashed, lhead=cluster{}]", cluster(to)),
            Edge::Enters(to) => writeln!(self.edges, ", style=dotted, lhead=cluster{}]", cluster(to)),
            Edge::Leaves(from) => writeln!(self.edges, ", style=dotted, ltail=cluster{}]", cluster(from)),
        }
    }

    pub(super) fn open(&mut self, cluster: Cluster, label: &str) -> io::Result<()> {
        let style = if let Cluster::Region(_) = cluster { "rounded" } else { "dashed" };
        let number = number(&mut self.clusters, cluster);
        self.line(format_args!("subgraph cluster{number} {{"))?;
        self.depth += 1;
        self.line(format_args!(r##"graph [label={}, style={style}, color="#999999"]"##, Quoted(label)))
    }

    pub(super) fn close(&mut self) -> io::Result<()> {
        self.depth -= 1;
        self.line(format_args!("}}"))
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.out.write_all(&self.edges)?;
        self.out.write_all(b"}\n")?;
        self.out.flush()
    }

    fn line(&mut self, text: fmt::Arguments<'_>) -> io::Result<()> {
        const DEEPEST: usize = 20;
        writeln!(self.out, "{:1$}{text}", "", 2 * self.depth.min(DEEPEST))
    }
}

fn number<K: Eq + std::hash::Hash>(numbers: &mut FxHashMap<K, usize>, key: K) -> usize {
    let next = numbers.len();
    *numbers.entry(key).or_insert(next)
}

/// A string that Graphviz shows as it is. Left alone, `\N` would be the node's name, and `&lt;` a bracket.
struct Quoted<'a>(&'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        self.0.chars().try_for_each(|character| match character {
            '"' | '\\' => write!(f, "\\{character}"),
            '&' => f.write_str("&amp;"),
            '\n' => f.write_str("\\l"),
            // XML has no place for these, and Graphviz would copy them into SVG.
            '\u{FFFE}' | '\u{FFFF}' => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(character),
        })?;
        f.write_char('"')
    }
}
