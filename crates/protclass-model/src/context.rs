use std::{
    fmt,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use protclass_profile::Profiler;

use crate::Embedder;

/// How far a stage of long work has come. [`Context`] has an example.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// A few words on what is being done.
    pub stage: &'static str,
    /// The items finished.
    pub done: usize,
    /// The items in the stage.
    pub total: usize,
}

/// What training and prediction draw on besides the sequences: profiles, embeddings, and someone
/// to tell of progress. The default has none of them.
///
/// ```
/// use protclass_model::{Context, ModelParams};
///
/// let context = Context::default().with_progress(|now| eprintln!("{}: {}/{}", now.stage, now.done, now.total));
/// let model = ModelParams::default().fit_with(&protclass_model::example::training_set(), &context)?;
/// # Ok::<(), protclass_model::ModelError>(())
/// ```
#[derive(Clone, Default)]
pub struct Context {
    profiler: Profiler,
    embedder: Option<Arc<dyn Embedder>>,
    progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Context {
    /// Takes profiles from `profiler`.
    #[must_use]
    pub fn with_profiler(self, profiler: Profiler) -> Self {
        Self { profiler, ..self }
    }

    /// Takes embeddings from `embedder`.
    #[must_use]
    pub fn with_embedder(self, embedder: impl Embedder + 'static) -> Self {
        Self { embedder: Some(Arc::new(embedder)), ..self }
    }

    /// Calls `progress` as work goes on, from any thread.
    #[must_use]
    pub fn with_progress(self, progress: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(progress)), ..self }
    }

    /// Where profiles come from.
    pub fn profiler(&self) -> &Profiler {
        &self.profiler
    }

    /// Where embeddings come from, if anywhere.
    pub fn embedder(&self) -> Option<&Arc<dyn Embedder>> {
        self.embedder.as_ref()
    }

    /// Announces a stage of `total` items, and returns what to call as some are finished.
    pub fn stage(&self, stage: &'static str, total: usize) -> impl Fn(usize) + Sync + use<> {
        let (progress, done) = (self.progress.clone(), AtomicUsize::new(0));
        let advance = move |items: usize| {
            if let Some(progress) = &progress {
                progress(Progress {
                    stage,
                    done: done.fetch_add(items, Ordering::Relaxed) + items,
                    total,
                });
            }
        };
        advance(0);
        advance
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context")
            .field("profiler", &self.profiler)
            .field("embedder", &self.embedder.as_ref().map(|embedder| embedder.source()))
            .finish_non_exhaustive()
    }
}
