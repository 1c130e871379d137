//! The text of pipelines and of options, which is mlir-opt's.

use crate::PipelineError;

/// A pass as a pipeline names it.
pub(super) struct Mention<'a> {
    /// The names before the parentheses that it is in, from the outermost inwards.
    pub(super) anchors: Vec<&'a str>,
    pub(super) name: &'a str,
    pub(super) options: &'a str,
}

/// The passes in `a,op(b{x=1},c)`, and whether one pair of parentheses holds them all.
pub(super) fn pipeline(text: &str) -> Result<(Vec<Mention<'_>>, bool), PipelineError> {
    let (mut cursor, mut anchors, mut mentions, mut outermost) = (Cursor { text, at: 0 }, Vec::new(), Vec::new(), 0);
    loop {
        let name = cursor.until(|next| "(){},".contains(next) || next.is_whitespace());
        outermost += usize::from(anchors.is_empty());
        if name.is_empty() {
            let is_empty_list = cursor.read().trim_end().chars().next_back().is_none_or(|last| last == '(');
            if !is_empty_list || !matches!(cursor.peek(), None | Some(')')) {
                return Err(cursor.expected("the name of a pass"));
            }
        } else if cursor.eat('(') {
            anchors.push(name);
            continue;
        } else {
            let options = if cursor.peek() == Some('{') { unwrapped(cursor.group()?) } else { "" };
            mentions.push(Mention { anchors: anchors.clone(), name, options });
        }
        while !anchors.is_empty() && cursor.eat(')') {
            anchors.pop();
        }
        match (cursor.eat(','), anchors.is_empty()) {
            (true, _) => {}
            (false, true) if cursor.peek().is_none() => return Ok((mentions, outermost == 1)),
            (false, true) => return Err(cursor.expected("','")),
            (false, false) => return Err(cursor.expected("',' or ')'")),
        }
    }
}

/// The names and values in `a=1 b c='x y' d={x y}`.
pub(super) fn options(text: &str) -> Result<Vec<(&str, &str)>, PipelineError> {
    let (mut cursor, mut options) = (Cursor { text, at: 0 }, Vec::new());
    while cursor.peek().is_some() {
        let name = cursor.until(|next| next == '=' || next.is_whitespace());
        let value = if cursor.rest().starts_with('=') { cursor.value()? } else { "true" };
        options.push((name, value));
    }
    Ok(options)
}

fn closer(opener: char) -> Option<char> {
    "{(['\"".find(opener).map(|index| char::from(b"})]'\""[index]))
}

fn unwrapped(group: &str) -> &str {
    &group[1..group.len() - 1]
}

struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    fn read(&self) -> &'a str {
        &self.text[..self.at]
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn expected(&self, expected: &'static str) -> PipelineError {
        PipelineError::Syntax { read: self.read().trim().to_owned(), expected }
    }

    /// Skips space, and gives what follows it.
    fn peek(&mut self) -> Option<char> {
        self.at = self.text.len() - self.rest().trim_start().len();
        self.rest().chars().next()
    }

    fn eat(&mut self, wanted: char) -> bool {
        let is_next = self.peek() == Some(wanted);
        self.at += usize::from(is_next);
        is_next
    }

    fn until(&mut self, ends: impl Fn(char) -> bool) -> &'a str {
        self.peek();
        let taken = self.rest().split(ends).next().unwrap_or_default();
        self.at += taken.len();
        taken
    }

    /// Takes the bracket or quote that is next, and all up to its partner.
    fn group(&mut self) -> Result<&'a str, PipelineError> {
        let (start, mut closers) = (self.at, Vec::new());
        for next in self.rest().chars() {
            self.at += next.len_utf8();
            match closers.last() {
                Some(&last) if last == next => _ = closers.pop(),
                Some('\'' | '"') => {}
                _ => closers.extend(closer(next)),
            }
            if closers.is_empty() {
                return Ok(&self.text[start..self.at]);
            }
        }
        Err(self.expected("a closing bracket or quote"))
    }

    /// Takes `=` and all up to a space outside brackets and quotes. Braces or quotes around it all are dropped.
    fn value(&mut self) -> Result<&'a str, PipelineError> {
        self.at += 1;
        let (start, mut first_group) = (self.at, None);
        while let Some(next) = self.rest().chars().next().filter(|next| !next.is_whitespace()) {
            match closer(next) {
                Some(_) => first_group = first_group.or(Some(self.group()?)),
                None => self.at += next.len_utf8(),
            }
        }
        let value = &self.text[start..self.at];
        Ok(if first_group == Some(value) && value.starts_with(['{', '\'', '"']) { unwrapped(value) } else { value })
    }
}
