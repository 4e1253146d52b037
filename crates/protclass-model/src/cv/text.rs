//! Evaluations as tables for a terminal.

use std::fmt;

use super::{Evaluation, Subset};

/// A larger confusion matrix is wider than any screen. The serialised form always has it.
const MAX_CONFUSION_CLASSES: usize = 30;

type Row = Vec<String>;

fn row<T: ToString>(name: impl ToString, cells: impl IntoIterator<Item = T>) -> Row {
    [name.to_string()].into_iter().chain(cells.into_iter().map(|cell| cell.to_string())).collect()
}

fn share(value: f64) -> String {
    format!("{value:.4}")
}

/// Aligns the first column left and the others right.
fn table(
    f: &mut fmt::Formatter<'_>,
    header: Row,
    rows: impl IntoIterator<Item = Row>,
) -> fmt::Result {
    let rows: Vec<Row> = [header].into_iter().chain(rows).collect();
    let width = |column: usize| {
        rows.iter().map(|row| row[column].chars().count().min(100)).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    for row in &rows {
        write!(f, "{:<1$}", row[0], widths[0])?;
        row.iter()
            .zip(&widths)
            .skip(1)
            .try_for_each(|(cell, width)| write!(f, "  {cell:>width$}"))?;
        writeln!(f)?;
    }
    Ok(())
}

/// Several evaluations that display as one table, with a row for each.
///
/// ```
/// use protclass_model::{Comparison, Context, CrossValidation, Method, ModelParams};
///
/// let (set, context) = (protclass_model::example::training_set(), Context::default());
/// let validation = CrossValidation::new(&set, set.stratified_folds(3, 0)?, &context)?;
/// let both = [validation.run(&ModelParams::new(Method::Cs))?, validation.run(&ModelParams::new(Method::Knn))?];
/// assert_eq!(Comparison::new(&both).to_string().lines().count(), 3);
/// # Ok::<(), protclass_model::ModelError>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Comparison<'a>(&'a [Evaluation]);

impl<'a> Comparison<'a> {
    /// A table of these evaluations.
    pub fn new(evaluations: &'a [Evaluation]) -> Self {
        Self(evaluations)
    }
}

impl fmt::Display for Comparison<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = row(
            "method",
            [
                "accuracy",
                "macro F1",
                "MCC",
                "coverage",
                "precision",
                "calibration error",
                "seconds",
            ],
        );
        let rows =
            self.0.iter().map(|Evaluation { method, metrics: m, calibration, elapsed, .. }| {
                let shares = [
                    m.accuracy,
                    m.macro_f1,
                    m.mcc,
                    m.coverage,
                    m.precision,
                    calibration.expected_error,
                ];
                row(
                    method,
                    shares.map(share).into_iter().chain([format!("{:.1}", elapsed.as_secs_f64())]),
                )
            });
        table(f, header, rows)
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", Comparison(std::slice::from_ref(self)))?;
        let classes = &self.metrics.per_class;
        let header = row(
            "class",
            ["proteins", "precision", "recall", "specificity", "F1", "MCC", "accuracy", "coverage"],
        );
        let rows = classes.iter().map(|c| {
            let shares =
                [c.precision, c.recall, c.specificity, c.f1, c.mcc, c.accuracy, c.coverage]
                    .map(share);
            row(&c.class, [c.support.to_string()].into_iter().chain(shares))
        });
        table(f, header, rows)?;

        let sure = self.calibration.bins.last().map(|bin| Subset {
            name: "confidence 0.9 or more",
            proteins: bin.calls,
            share: bin.calls as f64 / self.metrics.samples as f64,
            accuracy: (bin.calls > 0).then_some(bin.accuracy),
        });
        let subsets =
            self.by_homology.iter().chain(&sure).map(|subset| (subset.name.to_string(), subset));
        let by_evidence =
            self.by_evidence.iter().map(|subset| (format!("evidence: {}", subset.name), subset));
        let rows = subsets.chain(by_evidence).map(|(name, subset)| {
            row(
                name,
                [
                    subset.proteins.to_string(),
                    share(subset.share),
                    subset.accuracy.map_or("-".into(), share),
                ],
            )
        });
        writeln!(f)?;
        table(f, row("test proteins", ["proteins", "share", "accuracy"]), rows)?;

        if classes.len() <= MAX_CONFUSION_CLASSES {
            let header = row(
                "true \\ called",
                (1..=classes.len()).map(|number| number.to_string()).chain(["none".into()]),
            );
            let numbered =
                (1..).zip(classes).map(|(number, class)| format!("{number} {}", class.class));
            writeln!(f)?;
            table(
                f,
                header,
                numbered.zip(&self.metrics.confusion).map(|(name, counts)| row(name, counts)),
            )?;
        }
        Ok(())
    }
}
