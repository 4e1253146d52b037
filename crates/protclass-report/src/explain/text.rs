//! An explanation as plain text.

use std::fmt::{self, Display, Formatter};

use super::{AlignedRows, Cited, Explanation, Homologue, Neighbour, Opinion, Pull};
use crate::style::{percent, printable, shortened};

/// The most homologues, neighbours or members of a set that are listed.
const LISTED: usize = 5;
/// Alignment columns on a line.
const COLUMNS: usize = 60;
const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

impl Display for Explanation<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let record = &self.record;
        writeln!(f, "{}", printable(&format!(">{} {}", record.id, self.description)).trim_end())?;
        if let Some((label, confidence)) = record.label.zip(record.confidence) {
            writeln!(f, "{}, confidence {confidence:.4}", printable(label))?;
        }
        writeln!(f, "{}", printable(&self.summary))?;
        section(f, "Evidence", self.opinions.iter().map(opinion_cells))?;

        let mut scores: Vec<_> = record.scores.iter().filter(|&(_, &score)| score > 0.0).collect();
        scores.sort_by(|a, b| b.1.total_cmp(a.1));
        let scores = scores.iter().take(3);
        let scores = scores.map(|(class, score)| vec![class.to_string(), format!("{score:.4}")]);
        section(f, "Likeliest classes", scores)?;

        let heading = format!("Homologues ({})", self.homologues.len());
        section(f, &heading, self.homologues.iter().take(LISTED).map(homologue_cells))?;
        let neighbours = self.neighbours.iter().take(LISTED).map(neighbour_cells);
        section(f, "Nearest references on the map", neighbours)?;
        if let Some(set) = &self.compact_set {
            let mut ids: Vec<_> = set.members.iter().take(LISTED).map(|member| member.id).collect();
            let more = format!("and {} more", set.members.len() - ids.len());
            ids.extend((set.members.len() > LISTED).then_some(more.as_str()));
            section(f, "Compact set", [vec![ids.join(", ")]])?;
        }
        let heading = format!(
            "Terms that pull it towards {} on the map, along residues 1-{}",
            self.best_class.unwrap_or_default(),
            self.length
        );
        section(f, &heading, self.pulls.iter().map(pull_cells))?;
        self.alignment.iter().try_for_each(|aligned| alignment(f, aligned))
    }
}

/// A heading and a table, or nothing if there are no rows.
fn section(
    f: &mut Formatter<'_>,
    heading: &str,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> fmt::Result {
    let rows: Vec<Vec<String>> = rows.into_iter().collect();
    let Some(first) = rows.first() else { return Ok(()) };
    let widest = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<usize> = (0..first.len()).filter_map(widest).collect();
    writeln!(f, "\n  {}", printable(heading))?;
    for row in &rows {
        let mut line = String::from("  ");
        for (cell, width) in row.iter().zip(&widths) {
            line.extend(["  ", cell, &" ".repeat(width - cell.chars().count())]);
        }
        writeln!(f, "{}", printable(&line).trim_end())?;
    }
    Ok(())
}

fn opinion_cells(opinion: &Opinion) -> Vec<String> {
    let verdict = match opinion.agrees {
        Some(true) => "agrees",
        Some(false) => "DISAGREES",
        None => "-",
    };
    let label = opinion.label.as_deref().unwrap_or("-");
    [opinion.evidence.name(), label, verdict, &opinion.detail].map(String::from).into()
}

fn cited_cells(cited: &Cited, figures: impl IntoIterator<Item = String>) -> Vec<String> {
    let names = [cited.id.to_string(), cited.label.clone()];
    names.into_iter().chain(figures).chain([shortened(cited.description, 50)]).collect()
}

fn homologue_cells(hit: &Homologue) -> Vec<String> {
    let (identity, coverage) = (percent(hit.identity), percent(hit.coverage));
    let figures = [format!("{identity:3.0}% over {coverage:3.0}%"), format!("{:.0e}", hit.evalue)];
    cited_cells(&hit.reference, figures)
}

fn neighbour_cells(near: &Neighbour) -> Vec<String> {
    cited_cells(&near.reference, [format!("{:.4}", near.distance)])
}

fn pull_cells(pull: &Pull) -> Vec<String> {
    let bars = pull.track.iter().map(|&level| BARS[usize::from(level).min(BARS.len() - 1)]);
    let place = pull.densest.map_or("scarce in this protein".into(), |[first, last]| {
        format!("|{}|  most at {first}-{last}", bars.collect::<String>())
    });
    vec![pull.term.to_string(), format!("{:.2}x", pull.enrichment), place]
}

fn alignment(f: &mut Formatter<'_>, aligned: &AlignedRows) -> fmt::Result {
    let Cited { id, label, .. } = &aligned.reference;
    write!(f, "\n  {}", printable(&format!("Alignment with {id} ({label})")))?;
    if aligned.rows[0] == aligned.rows[1] {
        let (first, length) = (aligned.starts[0], aligned.rows[0].len());
        return writeln!(f, "\n    identical over {length} residues from residue {first}");
    }
    let [query, target] = aligned.rows.each_ref().map(|row| row.as_bytes().chunks(COLUMNS));
    let mut next = aligned.starts;
    for (query, target) in query.zip(target) {
        let mut line = |side: usize, name: &str, letters: &[u8]| {
            let first = next[side];
            next[side] += letters.iter().filter(|&&letter| letter != b'-').count();
            let (letters, last) = (String::from_utf8_lossy(letters), next[side].saturating_sub(1));
            format!("    {name:9} {first:>6} {letters} {last}")
        };
        let same = query.iter().zip(target).map(|(a, b)| if a == b { '|' } else { ' ' });
        let same = format!("{:21}{}", "", same.collect::<String>());
        let (query, target) = (line(0, "protein", query), line(1, "homologue", target));
        writeln!(f, "\n{query}\n{}\n{target}", same.trim_end())?;
    }
    Ok(())
}
