use protclass_seq::Protein;

use crate::rows::{QUOTES, is_blank, trim};

/// The value of a `key=value;` field in a protein's header.
///
/// The key may be in any case, and `key = value`, `key="a value"`, `[key=value]` and `key: value`
/// work too. A value ends at a semicolon, a tab, the next field or the end of the header.
///
/// ```
/// use protclass_io::labels::header_field;
///
/// let protein = protclass_seq::Protein::new("p1", Default::default())
///     .with_description("Class = Outer membrane fold=3");
/// assert_eq!(header_field(&protein, "class"), Some("Outer membrane"));
/// assert_eq!(header_field(&protein, "family"), None);
/// ```
pub fn header_field<'a>(protein: &'a Protein, key: &str) -> Option<&'a str> {
    let texts = [&protein.description, &protein.id];
    ['=', ':'].into_iter().find_map(|sign| texts.iter().find_map(|text| find(text, key, sign)))
}

fn is_key_letter(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '-')
}

/// Splits the text before a sign into what precedes its key, and the key.
fn split_key(text: &str) -> (&str, &str) {
    let text = text.trim_end_matches(is_blank);
    text.split_at(text.trim_end_matches(is_key_letter).len())
}

fn find<'a>(text: &'a str, key: &str, sign: char) -> Option<&'a str> {
    let (at, before) = text.match_indices(sign).find_map(|(at, _)| {
        let (before, found) = split_key(&text[..at]);
        found.eq_ignore_ascii_case(key).then_some((at, before))
    })?;
    let rest = trim(&text[at + 1..]);
    let quoted = |&(open, close): &(char, char)| rest.strip_prefix(open)?.split_once(close);
    let bracketed = |&(open, close): &(char, char)| {
        before.ends_with(open).then(|| rest.split_once(close)).flatten()
    };
    let enclosed = QUOTES.iter().find_map(quoted).map(|(value, _)| value);
    let value = enclosed.unwrap_or_else(|| {
        let inside = [('[', ']'), ('(', ')')].iter().find_map(bracketed);
        bare_value(inside.map_or(rest, |(inside, _)| inside), sign)
    });
    Some(trim(value)).filter(|value| !value.is_empty())
}

fn bare_value(rest: &str, sign: char) -> &str {
    let value = rest.split([';', '\t']).next().unwrap_or(rest);
    let is_separator = |letter: char| is_blank(letter) || matches!(letter, ',' | '|' | '[' | '/');
    let before_next_field = value.match_indices(sign).find_map(|(at, _)| {
        let (before, key) = split_key(&value[..at]);
        (!key.is_empty() && (before.is_empty() || before.ends_with(is_separator))).then_some(before)
    });
    before_next_field.unwrap_or(value).trim_end_matches(is_separator)
}
