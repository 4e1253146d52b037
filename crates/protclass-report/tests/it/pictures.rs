use protclass_eval::{Calibration, Metrics, Outcome};
use protclass_model::{Method, ModelParams};
use protclass_report::{ReportError, plot};

use crate::{HOSTILE, hostile_set, model};

/// The texts of a picture, which must be well-formed.
fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    assert!(
        !svg.contains("NaN") && !document.descendants().any(|node| node.has_tag_name("script"))
    );
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| node.text().map(String::from)).collect()
}

#[test]
fn names_stay_text() {
    let set = hostile_set();
    let model = ModelParams::new(Method::Cs1nn).fit(&set).unwrap();
    let predictions = model.predict(set.proteins()).unwrap();
    let map = plot::MapPlot::new(&model).with_signatures(2).with_title(HOSTILE[2]);
    let pictures = [
        map.with_queries(&set.proteins()[..2], &predictions[..2]).to_svg().unwrap(),
        plot::tree_around_reference(&model, HOSTILE[0]).unwrap(),
        plot::tree_around_query(&model, &set.proteins()[0], &predictions[0]).unwrap(),
        plot::confusion(&Metrics::new(&HOSTILE, [Outcome::new([0], Some(1))]).unwrap()),
    ];
    for texts in pictures.map(|svg| texts(&svg)) {
        for name in HOSTILE.map(|name| name.replace('\u{1b}', " ")) {
            assert!(texts.contains(&name), "{name} is not among {texts:?}");
        }
    }
}

#[test]
fn pictures_show_their_figures() {
    let model = model(Method::Cs1nn);
    let ca = model.map().unwrap().ca();
    let share = 100.0 * ca.eigenvalues()[2] / ca.total_inertia();
    let map = texts(&plot::MapPlot::new(&model).with_axes([3, 1]).to_svg().unwrap());
    assert!(map.contains(&format!("Axis 3 ({share:.1}% of the inertia)")));
    assert!(map.contains(&"basic (12)".into()));
    assert!(texts(&plot::scree(&model).unwrap())[0].contains(&format!(": {},", ca.axes())));

    let outcomes = [Some(0); 7].into_iter().chain([None; 3]).map(|call| Outcome::new([0], call));
    let matrix = texts(&plot::confusion(&Metrics::new(&["a", "b"], outcomes).unwrap()));
    assert!(["7", "3", "(no call)"].iter().all(|text| matrix.contains(&text.to_string())));
    assert!(
        texts(&plot::calibration(&Calibration::new([(0.95, true); 17]))).contains(&"17".into())
    );
    assert!(texts(&plot::calibration(&Calibration::new([]))).contains(&"Confidence".into()));
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let (mapped, unmapped) = (model(Method::Knn), model(Method::Spectrum1));
    for axis in [0, 1000] {
        let result = plot::MapPlot::new(&mapped).with_axes([1, axis]).to_svg();
        assert!(matches!(result, Err(ReportError::Axis { .. })));
    }
    let tree = plot::tree_around_reference(&mapped, "nobody");
    assert!(matches!(tree, Err(ReportError::UnknownReference(_))));
    assert!(matches!(plot::scree(&unmapped), Err(ReportError::NoMap(Method::Spectrum1))));
}
