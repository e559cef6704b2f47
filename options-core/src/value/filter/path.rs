//! Takes apart a qualified name such as `void ns::Map<K, V>::get<int>(int) const`.

use super::brackets::{ANONYMOUS_NAMESPACE, Groups, follows_operator, operator_end, pair_end};

/// A function, as slices of a name or a pattern.
#[derive(Clone, Copy, Default)]
pub(super) struct Function<'t> {
    /// All that comes before the last `.` or `::`.
    pub(super) class: Option<&'t str>,
    /// Rust's `<T as Trait>` or `<impl Trait for T>` in the class, without the brackets.
    pub(super) implementation: Option<&'t str>,
    pub(super) method: &'t str,
    /// The method with its template arguments, ABI tags and any `{{vtable.shim}}`.
    pub(super) instance: &'t str,
    /// What is between the parentheses.
    pub(super) parameters: Option<&'t str>,
}

/// Names between separators.
pub(super) struct Path<'t> {
    /// What the last name stands for.
    pub(super) function: Function<'t>,
    /// The outermost function around it, if it is a closure or belongs to a local class.
    pub(super) owner: Option<Function<'t>>,
    /// Whether it is all of the text, with no result before or after it and no `const`.
    pub(super) is_whole: bool,
}

impl<'t> Path<'t> {
    /// Of the words of the text, the function is the last that has parameters. With none, spaces separate nothing.
    pub(super) fn of(text: &'t str) -> Self {
        let mut reader = Reader { text, at: 0, groups: Groups::default(), spaces_separate: true };
        let first = reader.path();
        if reader.at == text.len() {
            return first;
        }
        let mut found = first.has_parameters().then_some(first);
        while reader.next_word() {
            let word = reader.path();
            if word.has_parameters() && !matches!(word.function.method, "" | "noexcept" | "throw") {
                found = Some(word);
            }
        }
        found.unwrap_or_else(|| Reader { text, at: 0, groups: Groups::default(), spaces_separate: false }.path())
    }

    fn has_parameters(&self) -> bool {
        self.function.parameters.or(self.owner.and_then(|owner| owner.parameters)).is_some()
    }
}

impl<'t> Function<'t> {
    /// The types of the parameters, between `,` or `;`. A name without parentheses has none.
    pub(super) fn parameter_types(parameters: &'t str) -> impl Iterator<Item = &'t str> {
        let (text, mut start) = (parameters.trim(), 0);
        let separators = Groups::top_level(text.as_bytes()).filter(|&at| matches!(text.as_bytes()[at], b',' | b';'));
        let ends = separators.chain((!text.is_empty()).then_some(text.len()));
        ends.map(move |end| text[std::mem::replace(&mut start, end + 1)..end].trim())
    }

    /// The type and the trait of the `implementation`, which are classes of the function too.
    pub(super) fn implemented(&self) -> impl Iterator<Item = &'t str> {
        let both = self.implementation.map(|text| {
            let text = text.strip_prefix("impl ").unwrap_or(text);
            let split_at = |at: usize| {
                let rest = text.get(at..)?;
                Some([Some(&text[..at]), Some(rest.strip_prefix(" as ").or_else(|| rest.strip_prefix(" for "))?)])
            };
            Groups::top_level(text.as_bytes()).find_map(split_at).unwrap_or([Some(text), None])
        });
        both.into_iter().flatten().flatten().map(|name| {
            ["&", "*", "mut ", "const ", "dyn "].iter().fold(name, |name, word| name.trim_start_matches(word))
        })
    }
}

struct Reader<'t> {
    text: &'t str,
    at: usize,
    groups: Groups,
    spaces_separate: bool,
}

impl<'t> Reader<'t> {
    fn rest(&self) -> &'t [u8] {
        &self.text.as_bytes()[self.at..]
    }

    /// Moves past a space, and past the `*`, `&` or `(*` that ends a result type. A stray `)` ends a `(*`, and the name.
    fn next_word(&mut self) -> bool {
        let Some(space) = self.rest().iter().position(|byte| matches!(byte, b' ' | b')')) else { return false };
        self.at += space;
        if self.rest()[0] == b')' {
            return false;
        }
        self.at += 1 + usize::from(opens_declarator(&self.rest()[1..]));
        self.at += self.rest().iter().take_while(|byte| matches!(byte, b'*' | b'&')).count();
        true
    }

    fn path(&mut self) -> Path<'t> {
        let start = self.at;
        let (mut owner, mut function) = (None, self.segment());
        loop {
            let end = self.at;
            if function.parameters.is_some() {
                self.skip_qualifiers();
            }
            let class = &self.text[start..self.at];
            match self.rest() {
                [b':', b':', ..] => self.at += 2,
                [b'.', ..] => {
                    self.at += 1;
                    // Java's names have no result before them, and other languages of its machine have spaces in theirs.
                    self.spaces_separate = false;
                }
                _ => return Path { function, owner, is_whole: start == 0 && end == self.text.len() },
            }
            if owner.is_none() && (function.parameters.is_some() || starts_closure(self.rest())) {
                owner = Some(function);
            }
            let own_type = function.method.strip_prefix('<').and_then(|inside| inside.strip_suffix('>'));
            let implementation = own_type.or(function.implementation);
            function = Function { class: Some(class), implementation, ..self.segment() };
        }
    }

    /// One name of a path, with its arguments, tags and parameters.
    fn segment(&mut self) -> Function<'t> {
        let (bytes, start) = (self.text.as_bytes(), self.at);
        let mut arguments = None;
        let mut parameters = None;
        while let Some(&byte) = bytes.get(self.at) {
            let at = self.at;
            if byte.is_ascii_alphanumeric() || byte == b'_' {
                self.at += 1;
                continue;
            }
            if let Some(end) = operator_end(bytes, at) {
                self.at = end;
                continue;
            }
            self.at = match self.rest() {
                [b' ', ..] if follows_operator(bytes, at) => self.conversion_end(),
                // Rust's `f::<T>`.
                [b':', b':', b'<', inside @ ..] if at > start && !inside.starts_with(b"impl ") => {
                    let Some(end) = self.groups.end(bytes, at + 2) else { break };
                    arguments.get_or_insert(at);
                    end
                }
                [b'.', ..] | [b':', b':', ..] => break,
                // c++filt's `operator<< <T>`.
                [b' ', b'<', ..] if bytes[start..at].starts_with(b"operator") => at + 1,
                [b' ', next @ ..] if self.spaces_separate && !opens_parameters(next) => break,
                [b'(', ..] => match pair_end(bytes, at) {
                    // `(anonymous namespace)::f` and Go's `(*T).f`.
                    Some(end) if at == start && matches!(bytes[end..], [b'.', ..] | [b':', b':', ..]) => end,
                    end => {
                        parameters = Some(at + 1..end.map_or(bytes.len(), |end| end - 1));
                        break;
                    }
                },
                [b'<' | b'[' | b'{', ..] => self.groups.end(bytes, at).map_or(at + 1, |end| {
                    if at > start && !bytes[at..].starts_with(b"[]") {
                        arguments.get_or_insert(at);
                    }
                    end
                }),
                _ => at + 1,
            };
        }
        let instance = self.text[start..self.at].trim_end();
        let method = arguments.map_or(instance, |at| self.text[start..at].trim_end());
        if let Some(parameters) = &parameters {
            self.at = bytes.len().min(parameters.end + 1);
        }
        Function { method, instance, parameters: parameters.map(|range| &self.text[range]), ..Function::default() }
    }

    /// The end of `operator new[]`, `operator std::string` or `operator void (*)(int)`: where its parameters start.
    fn conversion_end(&mut self) -> usize {
        let (bytes, mut at) = (self.text.as_bytes(), self.at + 1);
        while at < bytes.len() {
            at = match bytes[at..] {
                [b' ', b'(', ..] => match pair_end(bytes, at + 1) {
                    Some(end) if bytes.get(end) == Some(&b'(') => pair_end(bytes, end).unwrap_or(bytes.len()),
                    end => end.unwrap_or(bytes.len()),
                },
                [b'(', ..] => break,
                // Template arguments and tags of the operator itself, which the caller sets apart.
                [b'<' | b'[', ..] => match self.groups.end(bytes, at) {
                    Some(end) if matches!(bytes[end..], [] | [b'(', ..]) && !bytes[at..].starts_with(b"[]") => break,
                    end => end.unwrap_or(at + 1),
                },
                _ => at + 1,
            };
        }
        at
    }

    fn skip_qualifiers(&mut self) {
        const QUALIFIERS: [&str; 5] = [" const", " volatile", " restrict", " &&", " &"];
        for qualifier in QUALIFIERS {
            if self.rest().starts_with(qualifier.as_bytes()) {
                self.at += qualifier.len();
            }
        }
    }
}

/// Whether what follows a space is the parameters of the name before it.
fn opens_parameters(text: &[u8]) -> bool {
    text.starts_with(b"(") && !text.starts_with(ANONYMOUS_NAMESPACE.as_bytes()) && !opens_declarator(text)
}

/// Whether it is the `(*f(int))` of a function that returns a pointer to a function or an array.
fn opens_declarator(text: &[u8]) -> bool {
    matches!(text, [b'(', b'*' | b'&', rest @ ..] if rest.iter().find(|byte| matches!(byte, b'(' | b')')) == Some(&b'('))
}

/// `{{closure}}`, `{closure#0}`, `{lambda()#1}`, `'lambda'`, `$_0` and the like, but not the name of a type or an impl.
fn starts_closure(name: &[u8]) -> bool {
    let starts_with_any = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start.as_bytes()));
    matches!(name, [b'{' | b'\'' | b'$', ..])
        && starts_with_any(&["{", "'lambda", "$_"])
        && !starts_with_any(&["{impl", "{{impl", "{unnamed", "{anonymous", "{extern"])
}
