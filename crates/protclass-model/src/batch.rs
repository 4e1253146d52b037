//! Proteins on their way through a method, with the costly things that are known of them.

use std::sync::{Arc, OnceLock};

use protclass_math::{ShapeError, Table};
use protclass_seq::{Profile, Protein};

use crate::{Context, ModelError, Reason, error::Result};

pub(crate) struct Batch<'a> {
    pub(crate) proteins: Vec<&'a Protein>,
    /// Empty if there is no source of profiles.
    pub(crate) profiles: Vec<Option<Profile>>,
    pub(crate) context: &'a Context,
    embeddings: OnceLock<Table<f32>>,
}

impl<'a> Batch<'a> {
    pub(crate) fn new(
        proteins: Vec<&'a Protein>,
        with_profiles: bool,
        context: &'a Context,
    ) -> Result<Self> {
        let mut profiles = Vec::new();
        if with_profiles && context.profiler().source()? != protclass_profile::ProfileSource::None {
            let owned: Vec<Protein> = proteins.iter().map(|&protein| protein.clone()).collect();
            profiles = context
                .profiler()
                .profiles(&owned, &context.stage("making profiles", owned.len()))?;
        }
        Ok(Self { proteins, profiles, context, embeddings: OnceLock::new() })
    }

    pub(crate) fn len(&self) -> usize {
        self.proteins.len()
    }

    /// Whether there is a source of profiles, which had none for this protein.
    pub(crate) fn lacks_profile(&self, row: usize) -> bool {
        self.profiles.get(row).is_some_and(Option::is_none)
    }

    pub(crate) fn select(&self, rows: &[usize]) -> Self {
        Self {
            proteins: rows.iter().map(|&row| self.proteins[row]).collect(),
            profiles: rows.iter().filter_map(|&row| self.profiles.get(row).cloned()).collect(),
            context: self.context,
            embeddings: self
                .embeddings
                .get()
                .map(|all| all.select(rows).into())
                .unwrap_or_default(),
        }
    }

    /// The embeddings, made on first use; no columns if the context has no embedder.
    pub(crate) fn embeddings(&self) -> Result<&Table<f32>> {
        once(&self.embeddings, || {
            let Some(embedder) = self.context.embedder() else {
                return Ok(Table::zeros(self.len(), 0));
            };
            let sequences: Vec<_> = self.proteins.iter().map(|protein| &protein.sequence).collect();
            let table = embedder.embed(&sequences, &self.context.stage("embedding", self.len()))?;
            let width = embedder.source().width();
            if table.nrows() != self.len() || (table.ncols() != width && table.nrows() > 0) {
                return Err(ShapeError { expected: width, found: table.as_slice().len() }.into());
            }
            Ok(table)
        })
    }

    /// A table for each part of the embeddings.
    pub(crate) fn embedding_parts(&self) -> Result<Vec<Arc<Table<f32>>>> {
        let (all, mut start) = (self.embeddings()?, 0);
        let part = |&width: &usize| {
            start += width;
            Arc::new(all.view().columns(start - width, width).into())
        };
        Ok(self
            .context
            .embedder()
            .iter()
            .flat_map(|embedder| &embedder.source().parts)
            .map(part)
            .collect())
    }
}

/// Fills a cell without holding its lock, which a rayon worker that steals a task could wait on.
pub(crate) fn once<T>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
    }
}

pub(crate) fn check_usable(proteins: &[Protein]) -> Result<()> {
    proteins.iter().try_for_each(|protein| match Reason::against(&protein.sequence) {
        Some(reason) => Err(ModelError::Unusable { id: protein.id.clone(), reason }),
        None => Ok(()),
    })
}
