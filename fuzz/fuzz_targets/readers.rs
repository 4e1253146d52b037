//! No bytes make a reader panic, and what is written reads back the same.

#![no_main]

use protclass_io::{a3m, distances, fasta, file_stem, id_aliases, labels, pssm};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let proteins: Vec<_> =
        fasta::Reader::new(bytes, "input").into_iter().flatten().flatten().collect();
    for protein in &proteins {
        assert!(!file_stem(&protein.id).contains('/'));
        id_aliases(protein);
    }
    let _ = labels::LabelSource::default().labels(&proteins);
    if let Ok(table) = labels::LabelTable::from_reader(bytes, "input", None) {
        let _ = labels::LabelSource::Table(table).labels(&proteins);
    }
    if let Ok(profile) = pssm::from_reader(bytes, "input") {
        let mut text = Vec::new();
        pssm::write(&mut text, &profile).unwrap();
        let again = pssm::from_reader(&text[..], "output").unwrap();
        assert!(
            profile
                .rows()
                .iter()
                .map(|row| row.scores)
                .eq(again.rows().iter().map(|row| row.scores))
        );
    }
    if let Ok(reader) = a3m::Reader::new(bytes, "input") {
        let length = reader.query().len();
        assert!(reader.flatten().all(|row| row.len() == length));
    }
    if let Ok(matrix) = distances::from_reader(bytes, "input") {
        assert_eq!(matrix.values.len(), matrix.names.len().pow(2));
    }
});
