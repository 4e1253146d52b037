//! Profiles from the built-in search.

use std::path::Path;

use protclass_io::fasta;
use protclass_seq::Protein;
use rayon::prelude::*;

use crate::encoding::encode;
use crate::{DatabaseId, ProfileError, ProfileParams};

/// Searches in one pass over the database, and returns the encoded profiles.
pub(crate) fn profiles(
    proteins: &[&Protein],
    path: &Path,
    database: &DatabaseId,
    params: &ProfileParams,
    progress: &(dyn Fn(usize) + Sync),
) -> Result<Vec<Vec<u8>>, ProfileError> {
    let (mut failure, mut residues, mut reported) = (None, 0, 0);
    let records = fasta::Reader::open(path)?
        .map_while(|record| record.map_err(|error| failure = Some(error)).ok())
        .inspect(|target| {
            // All queries finish together, so progress is the share of the database read.
            residues += target.sequence.len() as u64;
            let done = (proteins.len() as u64 * residues.min(database.residues) / database.residues)
                as usize;
            if done > reported {
                progress(done - reported);
                reported = done;
            }
        });
    let hits = params.search_params().search(proteins, records);
    if let Some(error) = failure {
        return Err(error.into());
    }
    let hits = hits?;
    if residues != database.residues {
        return Err(ProfileError::database(path, "changed while it was in use"));
    }
    let build = |(protein, hits): (&&Protein, Vec<_>)| {
        params.build_from_hits(&protein.sequence, &hits).map(encode)
    };
    proteins.par_iter().zip(hits).map(build).collect()
}
