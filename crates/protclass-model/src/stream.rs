use std::{fmt, iter::Zip, vec};

use protclass_io::IoError;
use protclass_seq::Protein;

use crate::{Context, Model, Prediction, error::Result};

/// Proteins at a time: enough to spread the cost of a pass over the references.
pub(crate) const BATCH: usize = 2500;
/// The same, where each batch takes a pass over a whole database.
const SEARCHED_BATCH: usize = 10_000;
/// A batch of long proteins ends early, at this many residues for each that it could have held.
const MEAN_LENGTH: usize = 1000;

impl Model {
    /// Predicts proteins as they are read, a batch at a time, so that memory doesn't grow with
    /// their number. The stream ends after an error.
    ///
    /// ```
    /// use protclass_io::fasta::Reader;
    /// use protclass_model::{Context, ModelParams};
    ///
    /// let model = ModelParams::default().fit(&protclass_model::example::training_set())?;
    /// let proteins = Reader::new(&b">a\nMDEEDLDEAEDEGSDDEEDE\n>b\n"[..], "example")?;
    /// for result in model.predict_stream(proteins, &Context::default()) {
    ///     let (protein, prediction) = result?;
    ///     assert_eq!(prediction.label.is_some(), protein.id == "a");
    /// }
    /// # Ok::<(), protclass_model::ModelError>(())
    /// ```
    pub fn predict_stream<'a>(
        &'a self,
        proteins: impl IntoIterator<Item = Result<Protein, IoError>, IntoIter: Send + 'a>,
        context: &'a Context,
    ) -> Predictions<'a> {
        let ready = Vec::new().into_iter().zip(Vec::new());
        Predictions {
            model: self,
            context,
            input: Some(Box::new(proteins.into_iter())),
            admitted: false,
            ready,
        }
    }

    pub(crate) fn batch_size(&self) -> usize {
        if self.profile_source().database().is_some() { SEARCHED_BATCH } else { BATCH }
    }
}

/// Each protein of a stream with its prediction, in order. See [`Model::predict_stream`].
pub struct Predictions<'a> {
    model: &'a Model,
    context: &'a Context,
    input: Option<Box<dyn Iterator<Item = Result<Protein, IoError>> + Send + 'a>>,
    admitted: bool,
    ready: Zip<vec::IntoIter<Protein>, vec::IntoIter<Prediction>>,
}

impl Predictions<'_> {
    /// How many predictions are at hand. At zero the next one has to wait for a batch, so that is
    /// the time to flush an output.
    pub fn ready(&self) -> usize {
        self.ready.len()
    }

    fn refill(&mut self) -> Result<()> {
        let Some(mut input) = self.input.take() else { return Ok(()) };
        let (size, mut proteins, mut residues) = (self.model.batch_size(), Vec::new(), 0);
        let ended = loop {
            let Some(protein) = input.next().transpose()? else { break true };
            residues += protein.sequence.len() + protein.id.len() + protein.description.len();
            proteins.push(protein);
            if proteins.len() == size || residues >= size * MEAN_LENGTH {
                break false;
            }
        };
        if !std::mem::replace(&mut self.admitted, true) {
            self.model.admit(&proteins, self.context)?;
        }
        let predictions = self.model.predict_admitted(&proteins, self.context)?;
        self.ready = proteins.into_iter().zip(predictions);
        self.input = (!ended).then_some(input);
        Ok(())
    }
}

impl Iterator for Predictions<'_> {
    type Item = Result<(Protein, Prediction)>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ready() == 0 {
            // The spent batch still holds its buffers.
            self.ready = Vec::new().into_iter().zip(Vec::new());
            if let Err(error) = self.refill() {
                return Some(Err(error));
            }
        }
        self.ready.next().map(Ok)
    }
}

impl fmt::Debug for Predictions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Predictions").field("ready", &self.ready()).finish_non_exhaustive()
    }
}
