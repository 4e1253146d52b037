use protclass_ca::{Ca, CaParams};
use protclass_compact::CompactTree;
use protclass_features::gapped::GappedDipeptides;
use protclass_knn::Knn;
use protclass_math::{Table, exp};
use protclass_seq::Protein;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    Context,
    batch::{Batch, check_usable},
    corpus::Training,
    error::{Result, consistent},
    scaling::Scaling,
};

/// The settings of a [`Map`], which has an example.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct MapParams {
    /// The columns of the table.
    pub terms: GappedDipeptides,
    /// How many axes to keep.
    pub ca: CaParams,
}

impl MapParams {
    /// Sets the terms.
    #[must_use]
    pub fn with_terms(self, terms: GappedDipeptides) -> Self {
        Self { terms, ..self }
    }

    /// Sets the correspondence analysis.
    #[must_use]
    pub fn with_ca(self, ca: CaParams) -> Self {
        Self { ca, ..self }
    }

    /// Maps proteins, which need no labels, by their sequences alone.
    pub fn fit(&self, proteins: &[Protein]) -> Result<Map> {
        self.fit_with(proteins, &Context::default())
    }

    /// Maps proteins by the context's embeddings if it has any, and otherwise by their terms.
    pub fn fit_with(&self, proteins: &[Protein], context: &Context) -> Result<Map> {
        check_usable(proteins)?;
        context.profiler().check(proteins)?;
        let batch = Batch::new(proteins.iter().collect(), true, context)?;
        let rows: Vec<usize> = (0..proteins.len()).collect();
        if context.embedder().is_some() {
            return self.fit_embeddings(&batch, &rows);
        }
        let table = self.terms.table(proteins, &batch.profiles);
        self.fit_table(Columns::Terms(self.terms), &table, &rows, context)
    }

    pub(crate) fn fit_terms(&self, training: &Training) -> Result<Map> {
        let table = training.corpus.terms(self.terms);
        self.fit_table(Columns::Terms(self.terms), &table, &training.rows, training.context())
    }

    pub(crate) fn fit_embeddings(&self, batch: &Batch, rows: &[usize]) -> Result<Map> {
        let scaling = Scaling::fit(&batch.embeddings()?.select(rows));
        let table = doubled(&scaling.apply(batch.embeddings()?));
        self.fit_table(Columns::Embeddings(scaling), &table, rows, batch.context)
    }

    fn fit_table(
        &self,
        columns: Columns,
        table: &Table<f32>,
        rows: &[usize],
        context: &Context,
    ) -> Result<Map> {
        let progress = context.stage("correspondence analysis", 1);
        let ca = self.ca.fit_rows(table.view(), rows)?;
        let points = Knn::try_from(ca.project(table.view())?.select(rows))?;
        progress(1);
        Ok(Map { columns, ca, points })
    }
}

/// Proteins as points in the space of a correspondence analysis.
///
/// ```
/// use protclass_model::MapParams;
///
/// let set = protclass_model::example::training_set();
/// let map = MapParams::default().fit(set.proteins())?;
/// assert_eq!(map.coordinates().nrows(), set.proteins().len());
/// assert_eq!(&map.project(set.proteins(), &Default::default())?, map.coordinates());
/// assert!(map.compact_tree()?.sets().len() > 0);
/// # Ok::<(), protclass_model::ModelError>(())
/// ```
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Map {
    columns: Columns,
    ca: Ca,
    pub(crate) points: Knn,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
enum Columns {
    Terms(GappedDipeptides),
    Embeddings(Scaling),
}

impl Map {
    /// The analysis, with its eigenvalues and the columns' coordinates.
    pub fn ca(&self) -> &Ca {
        &self.ca
    }

    /// The terms that are the analysis's columns, or `None` for a map of embeddings.
    pub fn terms(&self) -> Option<GappedDipeptides> {
        match self.columns {
            Columns::Terms(terms) => Some(terms),
            Columns::Embeddings(_) => None,
        }
    }

    /// The principal coordinates of the mapped proteins, one a row.
    pub fn coordinates(&self) -> &Table<f32> {
        self.points.points()
    }

    /// Builds the compact-set tree of the mapped proteins.
    pub fn compact_tree(&self) -> Result<CompactTree> {
        Ok(CompactTree::from_points(self.coordinates().view())?)
    }

    /// The coordinates of other proteins, as supplementary rows. The context must offer the
    /// profiles or embeddings that the map was made with.
    pub fn project(&self, proteins: &[Protein], context: &Context) -> Result<Table<f32>> {
        check_usable(proteins)?;
        self.place(&Batch::new(proteins.iter().collect(), true, context)?)
    }

    pub(crate) fn place(&self, batch: &Batch) -> Result<Table<f32>> {
        // Few enough rows of terms to stay in cache until they are projected.
        const ROWS: usize = 24;
        let terms = match &self.columns {
            Columns::Terms(terms) => terms,
            Columns::Embeddings(scaling) => {
                return Ok(self.ca.project(doubled(&scaling.apply(batch.embeddings()?)).view())?);
            }
        };
        let mut placed = Table::zeros(batch.len(), self.ca.axes());
        let chunks = placed.as_mut_slice().par_chunks_mut(ROWS * self.ca.axes());
        chunks.zip(batch.proteins.par_chunks(ROWS)).enumerate().try_for_each(
            |(chunk, (out, proteins))| {
                let table =
                    terms.table(proteins, batch.profiles.get(chunk * ROWS..).unwrap_or_default());
                self.ca.project(table.view()).map(|rows| out.copy_from_slice(rows.as_slice()))
            },
        )?;
        Ok(placed)
    }

    pub(crate) fn check(&self, references: usize) -> Result<()> {
        let points = self.coordinates();
        let columns = match &self.columns {
            Columns::Terms(terms) => terms.term_count(),
            Columns::Embeddings(scaling) => 2 * scaling.width(),
        };
        let fits = (points.nrows(), points.ncols(), columns)
            == (references, self.ca.axes(), self.ca.ncols());
        consistent(fits, "coordinates")
    }
}

/// Correspondence analysis needs a table without negative values. Each standard score becomes two
/// columns that sum to one, a high and a low pole ("doubling").
fn doubled(scores: &Table<f32>) -> Table<f32> {
    Table::from_fn(scores.nrows(), 2 * scores.ncols(), |row, column| {
        let sign = if column % 2 == 0 { -1.0 } else { 1.0 };
        1.0 / (1.0 + exp(sign * scores.row(row)[column / 2]))
    })
}
