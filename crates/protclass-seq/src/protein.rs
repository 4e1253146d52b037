use serde::{Deserialize, Serialize};

use crate::Sequence;

/// A named sequence, as in one FASTA record.
///
/// ```
/// let protein = protclass_seq::Protein::new("AKT1", "MSDVAIVKEG".parse()?)
///     .with_description("class=AGC; family=Akt;");
/// assert_eq!(protein.id, "AKT1");
/// # Ok::<(), protclass_seq::SequenceError>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Protein {
    /// The first word of the header.
    pub id: String,
    /// The rest of the header.
    pub description: String,
    /// The residues.
    pub sequence: Sequence,
}

impl Protein {
    /// A protein without a description.
    pub fn new(id: impl Into<String>, sequence: Sequence) -> Self {
        Self { id: id.into(), description: String::new(), sequence }
    }

    /// Sets the description.
    #[must_use]
    pub fn with_description(self, description: impl Into<String>) -> Self {
        Self { description: description.into(), ..self }
    }
}

impl AsRef<Sequence> for Protein {
    fn as_ref(&self) -> &Sequence {
        &self.sequence
    }
}
