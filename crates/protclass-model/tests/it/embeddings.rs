use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use protclass_model::{Context, Embedder, EmbeddingSource, Method, ModelError, Table};
use protclass_seq::Sequence;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::{families, random_protein, small, three_classes};

/// The first residues' codes, with a count of the proteins that it was asked for.
struct FirstResidues(EmbeddingSource, Arc<AtomicUsize>);

impl Embedder for FirstResidues {
    fn source(&self) -> &EmbeddingSource {
        &self.0
    }

    fn embed(
        &self,
        sequences: &[&Sequence],
        _: &(dyn Fn(usize) + Sync),
    ) -> Result<Table<f32>, ModelError> {
        self.1.fetch_add(sequences.len(), Ordering::Relaxed);
        Ok(Table::from_fn(sequences.len(), 30, |row, column| sequences[row].codes()[column].into()))
    }
}

fn context(fingerprint: u8) -> (Context, Arc<AtomicUsize>) {
    let (source, count) =
        (EmbeddingSource::new("first", [fingerprint; 32], [10, 20]), Arc::default());
    (Context::default().with_embedder(FirstResidues(source, Arc::clone(&count))), count)
}

#[test]
fn only_proteins_that_no_homologue_settles_are_embedded() {
    let (set, (context, count)) = (families(9, 12, three_classes), context(0));
    let model = small(Method::Ensemble).fit_with(&set, &context).unwrap();
    assert_eq!(count.swap(0, Ordering::Relaxed), 108);
    let queries =
        [set.proteins()[0].clone(), random_protein("stranger", &mut ChaCha8Rng::seed_from_u64(9))];
    let predictions = model.predict_with(&queries, &context).unwrap();
    assert_eq!([predictions[0].findings.embedded, predictions[1].findings.embedded], [false, true]);
    assert_eq!(count.load(Ordering::Relaxed), 1);
}

#[test]
fn every_method_takes_embeddings_and_refuses_others() {
    let set = families(6, 5, three_classes);
    for &method in Method::ALL {
        let model = small(method).fit_with(&set, &context(0).0).unwrap();
        let predictions = model.predict_with(set.proteins(), &context(0).0).unwrap();
        assert!(
            predictions.iter().zip(set.labels()).all(|(call, truth)| call.class == Some(truth[0])),
            "{method}"
        );
        for other in [context(1).0, Context::default()] {
            assert!(matches!(
                model.predict_with(set.proteins(), &other),
                Err(ModelError::OtherEmbeddings { .. })
            ));
        }
    }
}
