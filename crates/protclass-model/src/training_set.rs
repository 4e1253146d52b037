use std::{collections::BTreeSet, path::Path};

use protclass_eval::{Folds, Outcome};
use protclass_io::{
    fasta,
    labels::{LabelSource, check_spelling, header_field},
};
use protclass_seq::Protein;

use crate::{Context, ModelError, Prediction, batch::check_usable, error::Result, file, homology};

/// The most classes that a training set may have.
pub const MAX_CLASSES: usize = 1000;

/// Proteins with one or more labels each. A protein with two counts half for each.
///
/// ```
/// use protclass_model::TrainingSet;
/// use protclass_seq::Protein;
///
/// let proteins = vec![Protein::new("a", "MKKIACLSAL".parse()?), Protein::new("b", "MIREERLLKV".parse()?)];
/// let set = TrainingSet::new(proteins, [["outside"], ["inside"]])?;
/// assert_eq!(set.classes(), ["inside", "outside"]);
/// assert_eq!(set.labels(), [[1], [0]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TrainingSet {
    proteins: Vec<Protein>,
    classes: Vec<String>,
    labels: Vec<Vec<usize>>,
}

impl TrainingSet {
    /// Joins proteins with a list of labels for each. There must be at least two classes, and every
    /// protein needs a label and a usable sequence. Labels may not differ only in case or spacing.
    pub fn new(
        proteins: Vec<Protein>,
        labels: impl IntoIterator<Item: IntoIterator<Item: Into<String>>>,
    ) -> Result<Self> {
        let labels = labels.into_iter().map(|labels| labels.into_iter().map(Into::into).collect());
        Self::from_names(proteins, &labels.collect::<Vec<_>>())
    }

    /// Reads a FASTA file whose headers have labels, as in `>id class=LABEL;`.
    pub fn read(fasta: impl AsRef<Path>) -> Result<Self> {
        Self::read_with(fasta, &LabelSource::default())
    }

    /// Reads a FASTA file, with labels from another header field or from a table.
    pub fn read_with(fasta: impl AsRef<Path>, labels: &LabelSource) -> Result<Self> {
        let proteins = fasta::read(&fasta)?;
        file::at(fasta.as_ref(), |_| {
            let labels = labels.labels(&proteins)?;
            Self::from_names(proteins, &labels)
        })
    }

    fn from_names(proteins: Vec<Protein>, names: &[Vec<String>]) -> Result<Self> {
        if names.len() != proteins.len() {
            return Err(ModelError::LabelCount { proteins: proteins.len(), labels: names.len() });
        }
        if let Some(unlabelled) = names
            .iter()
            .position(|own| own.is_empty() || own.iter().any(|name| name.trim().is_empty()))
        {
            return Err(ModelError::Unlabelled(proteins[unlabelled].id.clone()));
        }
        check_spelling(&proteins, names)?;
        check_usable(&proteins)?;
        let classes: Vec<String> =
            names.iter().flatten().collect::<BTreeSet<_>>().into_iter().cloned().collect();
        match classes.len() {
            0 | 1 => return Err(ModelError::TooFewClasses(classes)),
            count if count > MAX_CLASSES => return Err(ModelError::TooManyClasses(count)),
            _ => {}
        }
        let number = |names: &Vec<String>| {
            let mut seen = BTreeSet::new();
            let numbers = names.iter().map(|name| classes.partition_point(|class| class < name));
            numbers.filter(|&class| seen.insert(class)).collect()
        };
        let labels = names.iter().map(number).collect();
        Ok(Self { proteins, classes, labels })
    }

    /// The proteins.
    pub fn proteins(&self) -> &[Protein] {
        &self.proteins
    }

    /// The names of the classes, sorted.
    pub fn classes(&self) -> &[String] {
        &self.classes
    }

    /// Each protein's labels, as indices into [`classes`](Self::classes).
    pub fn labels(&self) -> &[Vec<usize>] {
        &self.labels
    }

    /// A call of one of the proteins, by a model that may know fewer classes, beside the truth.
    pub(crate) fn outcome(&self, row: usize, call: &Prediction) -> Outcome {
        let class = call.label.as_ref().and_then(|label| self.classes.binary_search(label).ok());
        Outcome::new(self.labels[row].clone(), class)
    }

    /// Random folds that share each class evenly. Homologues fall on both sides of such folds, which
    /// flatters every method.
    pub fn stratified_folds(&self, folds: usize, seed: u64) -> Result<Folds> {
        Ok(Folds::stratified(&first_labels(&self.labels), folds, seed)?)
    }

    /// The folds that a header field names, as in `fold=3;`.
    pub fn given_folds(&self, key: &str) -> Result<Folds> {
        let name = |protein| {
            header_field(protein, key)
                .ok_or_else(|| ModelError::MissingField { id: protein.id.clone(), key: key.into() })
        };
        Ok(Folds::given(&self.proteins.iter().map(name).collect::<Result<Vec<_>>>()?)?)
    }

    /// Folds that keep homologues together, which show what to expect on new families. Two proteins
    /// are homologues if the sensitive search aligns half of the shorter at `identity` or more.
    pub fn grouped_folds(
        &self,
        identity: f64,
        folds: usize,
        seed: u64,
        context: &Context,
    ) -> Result<Folds> {
        let groups = homology::groups(&self.proteins, identity, context)?;
        Ok(Folds::grouped(&first_labels(&self.labels), &groups, folds, seed)?)
    }
}

pub(crate) fn first_labels(labels: &[Vec<usize>]) -> Vec<usize> {
    labels.iter().map(|labels| labels[0]).collect()
}
