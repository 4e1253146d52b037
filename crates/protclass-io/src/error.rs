use std::io;

/// Why an input or an output was refused.
///
/// ```
/// let error = protclass_io::fasta::read("absent.fasta").unwrap_err();
/// assert!(error.to_string().starts_with("absent.fasta: "));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message shows what its fields are")]
pub enum IoError {
    /// The system or a decompressor failed.
    #[error("{file}: {cause}")]
    Io { file: String, cause: io::Error },
    /// A line is not what the format requires.
    #[error("{file}, line {line}: {problem}")]
    Format { file: String, line: u64, problem: String },
    /// A file has none of what it should hold.
    #[error("{file} holds no {expected}")]
    Empty { file: String, expected: &'static str },
    /// The first records of a FASTA file are nucleotides.
    #[error(
        "{file} looks like DNA or RNA, not protein; translate it first, for example with Prodigal"
    )]
    Nucleotides { file: String },
    /// Two proteins share an id where ids are keys.
    #[error("more than one protein has the id '{id}'; ids must be unique here")]
    DuplicateId { id: String },
    /// Some proteins have no label.
    #[error("no label {place} for {} of {total} proteins: {}", ids.len(), first_few(ids))]
    Unlabelled { place: String, ids: Vec<String>, total: usize },
    /// Two labels differ only in case or spacing.
    #[error(
        "the labels '{}' (of {}) and '{}' (of {}) differ only in case or spacing; \
         spell them the same, or rename one",
        labels[0], ids[0], labels[1], ids[1]
    )]
    SimilarLabels { labels: [String; 2], ids: [String; 2] },
    /// A label has bytes that are not UTF-8, so it can't be told from others.
    #[error("the label '{label}' of {id} is not UTF-8 text; save the file as UTF-8")]
    LabelEncoding { label: String, id: String },
    /// An output would replace an input.
    #[error("{file} is also an input; choose another name for the output")]
    OutputIsInput { file: String },
}

impl IoError {
    pub(crate) fn format(file: &str, line: u64, problem: impl Into<String>) -> Self {
        Self::Format { file: file.to_owned(), line, problem: problem.into() }
    }

    pub(crate) fn empty(file: &str, expected: &'static str) -> Self {
        Self::Empty { file: file.to_owned(), expected }
    }
}

pub(crate) fn first_few(names: &[String]) -> String {
    const SHOWN: usize = 5;
    let shown: Vec<_> = names.iter().take(SHOWN).map(|name| excerpt(name)).collect();
    shown.join(", ") + if names.len() > SHOWN { ", ..." } else { "" }
}

/// A user's text, short and harmless enough for a message.
pub(crate) fn excerpt(text: &str) -> String {
    let mut letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let start: String = letters.by_ref().take(60).collect();
    if letters.next().is_some() { start + "..." } else { start }
}
