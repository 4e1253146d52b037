use protclass_svm::{
    ClassWeights, Counts, Example, Gram, Kernel, KernelParams, Samples, Svm, SvmError, SvmParams,
    Table, Term,
};

use crate::{Clouds, all, dense};

#[test]
fn bad_samples_and_kernels_are_refused() {
    let Clouds { samples, kernel, .. } = Clouds::new(10, 2, 0.1);
    let nan = Table::from_vec(1, vec![0.0, f32::NAN]).unwrap();
    assert_eq!(Samples::default().with_dense(nan.view()).unwrap_err(), SvmError::NotFinite(1));
    assert!(samples.clone().with_dense(Table::zeros(3, 1).view()).is_err());
    assert!(samples.select(&[10]).is_err());

    let plain = KernelParams::default;
    assert!(plain().fit(&samples, &[]).is_err() && plain().fit(&samples, &[10]).is_err());
    let one = |term| plain().with_terms([term]);
    for params in [
        plain().with_power(0),
        plain().with_terms([]),
        one(Term::linear().with_weight(-1.0)),
        one(Term::linear().with_weight(0.0)),
        one(Term::linear().with_gamma_factor(f64::NAN)),
    ] {
        assert!(params.fit(&samples, &[0]).is_err(), "{params:?}");
    }
    let huge = one(Term::linear().with_weight(1e30)).with_power(2).fit(&samples, &[0]).unwrap();
    assert_eq!(huge.gram(&samples, &|_| ()).unwrap_err(), SvmError::NotFinite(0));

    let counts = Samples::default().with_counts([Counts::from_rows(2, [[(0, 1)]]).unwrap()]);
    assert_eq!(kernel.prepare(&counts.unwrap()).unwrap_err(), SvmError::Kind(0));
    assert!(kernel.prepare(&dense(&Table::zeros(1, 3))).is_err());
    assert!(kernel.prepare(&Samples::default()).is_err());
    assert!(Gram::from_fn(2, &|_, _| f32::INFINITY).is_err());
}

#[test]
fn bad_settings_and_examples_are_refused() {
    let Clouds { gram, examples, .. } = Clouds::new(10, 2, 0.1);
    let plain = SvmParams::default;
    for params in [
        plain().with_cost(0.0),
        plain().with_tolerance(f64::NAN),
        plain().with_calibration_folds(Some(1)),
        plain().with_class_weights(ClassWeights::Given(vec![1.0])),
        plain().with_class_weights(ClassWeights::Given(vec![1.0, -1.0])),
    ] {
        assert!(params.fit_gram(&gram, &examples, 2).is_err(), "{params:?}");
    }
    for examples in [&[][..], &[Example::new(10, 0)], &[Example::new(0, 2)]] {
        assert!(plain().fit_gram(&gram, examples, 2).is_err());
    }
    assert!(plain().fit_gram(&gram, &examples, usize::MAX).is_err());
    let svm = plain().fit_gram(&gram, &examples, 2).unwrap();
    assert!(svm.predict_gram(&gram, &[10]).is_err());
    let nan = Table::from_fn(1, svm.support().len(), |_, _| f32::NAN);
    assert_eq!(svm.predict_values(nan.view()), Err(SvmError::NotFinite(0)));
}

#[test]
fn views_that_say_nothing_give_the_larger_class() {
    let empty = Counts::from_rows(4, [[]; 5]).unwrap();
    let samples = dense(&Table::zeros(5, 1)).with_counts([empty]).unwrap();
    let kernel = KernelParams::default().fit(&samples, &all(5)).unwrap();
    let examples = [0, 1, 2, 3, 4].map(|row| Example::new(row, usize::from(row > 1)));
    let svm = SvmParams::default().fit(&kernel, &samples, &examples, 2, &|_| ()).unwrap();
    let support = kernel.prepare(&samples.select(svm.support()).unwrap()).unwrap();
    assert!(svm.predict(&support, &samples).unwrap().iter().all(|found| found.class == 1));
    assert_eq!(svm.predict(&support, &samples.select(&[]).unwrap()), Ok(vec![]));
}

#[test]
fn a_damaged_model_is_refused_or_still_predicts() {
    let Clouds { samples, examples, kernel, gram } = Clouds::new(9, 3, 0.3);
    let params = SvmParams::default().with_calibration_folds(Some(2));
    let model = (kernel, params.fit_gram(&gram, &examples, 3).unwrap());
    let config = bincode::config::standard().with_limit::<100_000>();
    let bytes = bincode::serde::encode_to_vec(model, config).unwrap();
    let predict = |bytes: &[u8]| {
        let (kernel, svm): (Kernel, Svm) = bincode::serde::decode_from_slice(bytes, config).ok()?.0;
        svm.predict(&kernel.prepare(&samples.select(svm.support()).ok()?).ok()?, &samples).ok()
    };
    let mut refused = 0;
    for (place, byte) in (0..bytes.len()).flat_map(|place| [0, 9, 127, 255].map(|b| (place, b))) {
        let mut damaged = bytes.clone();
        damaged[place] = byte;
        match predict(&damaged) {
            Some(predictions) => assert!(predictions.iter().all(|found| found.class < 3)),
            None => refused += 1,
        }
    }
    assert!(refused > 100 && predict(&bytes).is_some());
}
