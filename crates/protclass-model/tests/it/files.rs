use protclass_model::{Method, Model, ModelError, example};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{families, small, three_classes};

const HEADER: usize = 52;

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn a_reloaded_model_predicts_the_same_on_any_number_of_threads() {
    let (set, queries) = (families(20, 4, three_classes), families(25, 1, three_classes));
    for &method in Method::ALL {
        let model = on_threads(1, || small(method).fit(&set).unwrap());
        let bytes = on_threads(4, || small(method).fit(&set).unwrap()).to_bytes().unwrap();
        assert!(model.to_bytes().unwrap() == bytes, "{method}");
        let reloaded = on_threads(3, || {
            Model::from_bytes(&bytes).unwrap().predict(queries.proteins()).unwrap()
        });
        assert_eq!(
            on_threads(1, || model.predict(queries.proteins()).unwrap()),
            reloaded,
            "{method}"
        );
    }
}

#[test]
fn damage_anywhere_is_noticed() {
    let bytes = small(Method::Ensemble).fit(&example::training_set()).unwrap().to_bytes().unwrap();
    for place in (0..HEADER).chain((HEADER..bytes.len()).step_by(997)) {
        assert!(Model::from_bytes(&bytes[..place]).is_err());
        let mut changed = bytes.clone();
        changed[place] ^= 0x10;
        assert!(Model::from_bytes(&changed).is_err());
    }
    assert!(matches!(
        Model::from_bytes(&[&bytes[..], b"\n"].concat()),
        Err(ModelError::Damaged(_))
    ));
}

#[test]
fn a_later_format_and_an_oversized_model_say_so() {
    let bytes = small(Method::Knn).fit(&example::training_set()).unwrap().to_bytes().unwrap();
    let with = |place: usize, value: u8| {
        Model::from_bytes(&[&bytes[..place], &[value], &bytes[place + 1..]].concat())
    };
    assert!(with(8, 2).unwrap_err().to_string().contains("format 2"));
    assert!(matches!(with(17, 1), Err(ModelError::TooLarge(_))));
}

#[test]
fn a_changed_model_with_a_good_checksum_does_not_panic() {
    let set = families(3, 2, three_classes);
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut refused = 0;
    for method in [Method::Ensemble, Method::Cs1nn, Method::Spectrum1, Method::PlsaSvm] {
        let bytes = small(method).fit(&set).unwrap().to_bytes().unwrap();
        for _ in 0..150 {
            let mut bytes = bytes.clone();
            // Sizes and indices crowd at the two ends, around the large tables.
            let depth = rng.random_range(0..400);
            let place = if rng.random() { HEADER + depth } else { bytes.len() - 1 - depth };
            bytes[place] = rng.random();
            let hash = blake3::hash(&bytes[HEADER..]);
            bytes[HEADER - 32..HEADER].copy_from_slice(hash.as_bytes());
            refused += usize::from(
                Model::from_bytes(&bytes)
                    .and_then(|model| model.predict(&set.proteins()[..1]))
                    .is_err(),
            );
        }
    }
    assert!(refused > 50, "{refused}");
}
