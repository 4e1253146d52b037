use protclass_compact::CompactTree;
use protclass_profile::ProfileSource;
use protclass_seq::Protein;
use serde::{Deserialize, Serialize};

use crate::{
    Context, EmbeddingSource, Findings, Map, Method, ModelError, ModelParams, Prediction, Reason,
    TrainingSet,
    batch::Batch,
    corpus::{Corpus, Training},
    error::{Result, consistent},
    methods::{Fitted, Known},
    stream::BATCH,
};

/// A protein that a model was trained on. [`Model`] has an example.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reference {
    /// Its id.
    pub id: String,
    /// The rest of its header.
    pub description: String,
    /// Its labels, as indices into [`Model::classes`].
    pub classes: Vec<usize>,
}

/// A trained classifier, made by [`ModelParams::fit`] or read by [`Model::load`].
///
/// A protein's prediction doesn't depend on the other proteins or on the number of threads.
///
/// ```
/// use protclass_model::ModelParams;
///
/// let set = protclass_model::example::training_set();
/// let model = ModelParams::default().fit(&set)?;
/// for prediction in model.predict(set.proteins())? {
///     let reference = &model.references()[prediction.reference.unwrap()];
///     assert_eq!(prediction.label.as_ref(), Some(&model.classes()[reference.classes[0]]));
/// }
/// # Ok::<(), protclass_model::ModelError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Model(pub(crate) Stored);

/// What a model file holds. Any change here, or in a type within, is a new format version.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Stored {
    name: Option<String>,
    method: Method,
    classes: Vec<String>,
    references: Vec<Reference>,
    profiles: ProfileSource,
    without_profile: usize,
    embeddings: Option<EmbeddingSource>,
    fitted: Fitted,
}

impl ModelParams {
    /// Trains a model on sequences alone.
    pub fn fit(&self, set: &TrainingSet) -> Result<Model> {
        self.fit_with(set, &Context::default())
    }

    /// Trains a model with the context's profiles and embeddings, which it then needs to predict.
    pub fn fit_with(&self, set: &TrainingSet, context: &Context) -> Result<Model> {
        self.check()?;
        let corpus = Corpus::new(set, self.method.uses_profiles(), context)?;
        self.fit_part(&corpus.part((0..set.proteins().len()).collect()))
    }

    pub(crate) fn fit_part(&self, training: &Training) -> Result<Model> {
        let (params, context) = (self.tuned(training)?, training.context());
        let reference = |(&row, classes): (&usize, &Vec<usize>)| {
            let Protein { id, description, .. } = &training.corpus.set.proteins()[row];
            Reference { id: id.clone(), description: description.clone(), classes: classes.clone() }
        };
        let references: Vec<Reference> =
            training.rows.iter().zip(&training.labels).map(reference).collect();
        let known = Known { references: &references, classes: training.classes.len() };
        Ok(Model(Stored {
            name: None,
            method: self.method,
            fitted: Fitted::fit(&params, training, known)?,
            classes: training.classes.clone(),
            references,
            profiles: if self.method.uses_profiles() {
                context.profiler().source()?
            } else {
                ProfileSource::None
            },
            without_profile: training
                .rows
                .iter()
                .filter(|&&row| training.corpus.batch.lacks_profile(row))
                .count(),
            embeddings: context.embedder().map(|embedder| embedder.source().clone()),
        }))
    }
}

impl Model {
    /// Gives the model a name, which is stored with it.
    #[must_use]
    pub fn with_name(mut self, name: impl Into<String>) -> Self {
        self.0.name = Some(name.into());
        self
    }

    /// Its name, if it was given one.
    pub fn name(&self) -> Option<&str> {
        self.0.name.as_deref()
    }

    /// The method that it was trained by.
    pub fn method(&self) -> Method {
        self.0.method
    }

    /// The names of the classes, sorted.
    pub fn classes(&self) -> &[String] {
        &self.0.classes
    }

    /// The proteins that it was trained on.
    pub fn references(&self) -> &[Reference] {
        &self.0.references
    }

    /// The classes of one of its references by name, joined by commas.
    pub fn label_of(&self, reference: &Reference) -> String {
        let names = reference.classes.iter().filter_map(|&class| self.classes().get(class));
        names.map(String::as_str).collect::<Vec<_>>().join(",")
    }

    /// Where its profiles came from. [`Profiler::from_source`](protclass_profile::Profiler::from_source)
    /// makes the same again.
    pub fn profile_source(&self) -> &ProfileSource {
        &self.0.profiles
    }

    /// The embeddings that it needs, if any.
    pub fn embedding_source(&self) -> Option<&EmbeddingSource> {
        self.0.embeddings.as_ref()
    }

    /// The map of the references, unless the method is an SVM alone.
    pub fn map(&self) -> Option<&Map> {
        self.0.fitted.classifier().space().map(|space| &space.map)
    }

    /// The compact sets of the references on that map.
    pub fn compact_tree(&self) -> Option<&CompactTree> {
        self.0.fitted.classifier().space().map(|space| &space.tree)
    }

    /// Its settings and sizes by name, for people to read.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let mut facts = vec![
            ("method", self.method().to_string()),
            ("references", self.references().len().to_string()),
            ("profiles", self.profile_source().to_string()),
            ("embeddings", self.embedding_source().map_or("none".into(), ToString::to_string)),
        ];
        if *self.profile_source() != ProfileSource::None {
            facts.insert(3, ("references without a profile", self.0.without_profile.to_string()));
        }
        facts.extend(self.0.fitted.classifier().facts());
        facts
    }

    /// A prediction for each protein, in order, from a model that needs only sequences.
    pub fn predict(&self, proteins: &[Protein]) -> Result<Vec<Prediction>> {
        self.predict_with(proteins, &Context::default())
    }

    /// A prediction for each protein, in order. The context must offer the profiles and embeddings
    /// that the model was trained with.
    pub fn predict_with(&self, proteins: &[Protein], context: &Context) -> Result<Vec<Prediction>> {
        self.admit(&proteins[..proteins.len().min(BATCH)], context)?;
        let mut predictions = Vec::with_capacity(proteins.len());
        for chunk in proteins.chunks(self.batch_size()) {
            predictions.extend(self.predict_admitted(chunk, context)?);
        }
        Ok(predictions)
    }

    /// Fails if the context is not the model's, or doesn't suit the first proteins of an input.
    pub(crate) fn admit(&self, first: &[Protein], context: &Context) -> Result<()> {
        self.profile_source().check(&context.profiler().source()?)?;
        context.profiler().check(first)?;
        EmbeddingSource::check(
            self.embedding_source(),
            context.embedder().map(|embedder| embedder.source()),
        )
    }

    pub(crate) fn predict_admitted(
        &self,
        proteins: &[Protein],
        context: &Context,
    ) -> Result<Vec<Prediction>> {
        let reasons: Vec<Option<Reason>> =
            proteins.iter().map(|protein| Reason::against(&protein.sequence)).collect();
        let usable = proteins.iter().zip(&reasons).filter(|(_, reason)| reason.is_none());
        let batch = Batch::new(usable.map(|(protein, _)| protein).collect(), true, context)?;
        let mut calls = self.classify(&batch)?.into_iter();
        let prediction = |reason: Option<Reason>| match reason {
            Some(reason) => Some(Prediction::none(reason, Findings::default())),
            None => calls.next(),
        };
        Ok(reasons.into_iter().filter_map(prediction).collect())
    }

    pub(crate) fn classify(&self, queries: &Batch) -> Result<Vec<Prediction>> {
        if queries.len() == 0 {
            return Ok(Vec::new());
        }
        let mut calls = self.0.fitted.classifier().classify(queries, self.known())?;
        for (index, call) in calls.iter_mut().enumerate() {
            call.label = call.class.map(|class| self.classes()[class].clone());
            call.lacks_profile = self.method().uses_profiles() && queries.lacks_profile(index);
        }
        Ok(calls)
    }

    pub(crate) fn checked(stored: Stored) -> Result<Self, ModelError> {
        let model = Self(stored);
        let known = model.known();
        let labelled = |reference: &Reference| {
            !reference.classes.is_empty()
                && reference.classes.iter().all(|&class| class < known.classes)
        };
        let sound = !known.references.is_empty() && known.references.iter().all(labelled);
        consistent(sound && known.classes <= crate::MAX_CLASSES, "labels")?;
        model.0.fitted.classifier().check(known)?;
        Ok(model)
    }

    fn known(&self) -> Known<'_> {
        Known { references: self.references(), classes: self.classes().len() }
    }
}
