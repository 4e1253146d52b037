//! Embeds the sequences on standard input, one a line, and writes little-endian 32-bit floats to
//! standard output. The time taken after loading goes to standard error.
//!
//! Usage: `embed MODEL [full|quantised] [pooled|residues|layers]`
//!
//! `layers` pools each of the last three layers in five ways.

use std::{
    error::Error,
    io::{self, BufWriter, Write},
    time::Instant,
};

use protclass_embed::{EmbedParams, Esm, Pooling::*, Precision, Sequence};

const USAGE: &str = "usage: embed MODEL [full|quantised] [pooled|residues|layers]";

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let esm = Esm::open(arguments.next().ok_or(USAGE)?).map_err(|error| error.to_string())?;
    let precision = match arguments.next().as_deref() {
        Some("full") => Precision::Full,
        Some("quantised") | None => Precision::Quantised,
        Some(_) => return Err(USAGE.into()),
    };
    let text = io::read_to_string(io::stdin())?;
    let sequences = text.lines().map(str::parse).collect::<Result<Vec<Sequence>, _>>()?;
    let params = EmbedParams::default().with_precision(precision);

    let start = Instant::now();
    let tables = match arguments.next().as_deref() {
        Some("pooled") | None => vec![esm.embed(&sequences, &params, &|_| ())?],
        Some("residues") => sequences.iter().map(|s| esm.residues_with(s, precision)).collect(),
        Some("layers") => {
            let poolings = [Mean, MeanOfFirst(32), Max, MeanOfLast(32), Cls];
            let params = params.with_layers([0, 1, 2]).with_poolings(poolings);
            vec![esm.embed(&sequences, &params, &|_| ())?]
        }
        Some(_) => return Err(USAGE.into()),
    };
    eprintln!("{} proteins in {:.3} s", sequences.len(), start.elapsed().as_secs_f64());

    let mut out = BufWriter::new(io::stdout().lock());
    for value in tables.iter().flat_map(|table| table.as_slice()) {
        out.write_all(&value.to_le_bytes())?;
    }
    Ok(out.flush()?)
}
