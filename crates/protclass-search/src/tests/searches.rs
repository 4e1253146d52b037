use super::*;
use crate::{Index, SearchError, SearchParams, align};

const FAMILIES: usize = 30;

fn presets() -> [SearchParams; 2] {
    [SearchParams::default(), SearchParams::sensitive()]
}

/// Queries, and a database in which target `t` is a relative of query `t % FAMILIES`.
fn families(members: usize, redrawn: f64) -> (Vec<Sequence>, Vec<Sequence>) {
    let mut maker = Maker::new(7);
    let queries: Vec<_> = (0..FAMILIES).map(|family| maker.protein(150 + 10 * family)).collect();
    let parents = queries.iter().cycle().take(members * FAMILIES);
    let database = parents.map(|parent| maker.relative(parent, redrawn)).collect();
    (queries, database)
}

#[test]
fn relatives_are_found_with_their_smith_waterman_scores() {
    let (queries, database) = families(4, 0.45);
    for params in presets() {
        let all = params.search(&queries, named(&database)).unwrap();
        for (family, (query, hits)) in queries.iter().zip(all).enumerate() {
            assert_eq!(hits.len(), 4);
            assert!(hits.is_sorted_by(|a, b| a.bit_score >= b.bit_score && a.evalue <= b.evalue));
            for hit in hits {
                let target = &database[hit.target];
                assert_eq!(hit.target % FAMILIES, family);
                assert_eq!(hit.target_id, format!("t{}", hit.target));
                assert_eq!(hit.score, smith_waterman(query.codes(), target.codes(), |_| true));
                assert_consistent(&hit, query, target);
            }
        }
    }
}

#[test]
fn the_sensitive_preset_finds_more_distant_relatives() {
    let (queries, database) = families(10, 0.68);
    let count =
        |params: SearchParams| params.search(&queries, named(&database)).unwrap().concat().len();
    let [fast, sensitive] = presets().map(count);
    assert!(sensitive > fast && sensitive > database.len() * 3 / 4, "{fast}, {sensitive}");
}

#[test]
fn hits_depend_on_neither_threads_blocks_nor_other_queries() {
    // Families overflow the shortlists, and the index cuts smaller blocks with more threads.
    let (queries, database) = families(70, 0.55);
    for params in presets().map(|params| params.with_max_hits(2)) {
        let expected = params.search(&queries, named(&database)).unwrap();
        assert!(expected.iter().all(|hits| hits.len() == 2));
        let index = Index::new(named(&database), &params).unwrap();
        for threads in [1, 3] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            assert_eq!(pool.install(|| index.search(&queries)), expected);
        }
        for at in [0, 13, FAMILIES - 1] {
            assert_eq!(index.search(&queries[at..=at]), expected[at..=at]);
        }
    }
}

#[test]
fn ties_go_to_the_first_targets_even_when_a_block_must_be_split() {
    let copies = vec![Maker::new(2).protein(400); 150];
    let all = SearchParams::default().with_max_hits(3).search(&copies, named(&copies)).unwrap();
    for hits in all {
        assert_eq!(hits.iter().map(|hit| hit.target).collect::<Vec<_>>(), [0, 1, 2]);
    }
}

#[test]
fn a_grouped_search_is_a_search_of_each_group() {
    let (queries, database) = families(12, 0.4);
    let params = SearchParams::sensitive().with_max_hits(2);
    let groups: Vec<_> = (0..database.len()).map(|target| 9 - target / (4 * FAMILIES)).collect();
    let index = Index::new(named(&database), &params).unwrap();
    let grouped = index.search_grouped(&queries, &groups).unwrap();
    for (group, references) in database.chunks(4 * FAMILIES).enumerate() {
        let alone = Index::new(named(references), &params).unwrap();
        for (hits, expected) in grouped.iter().zip(alone.search(&queries)) {
            assert_eq!(hits.len(), 6);
            let hits = hits.iter().filter(|hit| groups[hit.target] == 9 - group);
            let found =
                hits.map(|hit| (hit.target % references.len(), hit.evalue_in(alone.residues())));
            assert!(found.eq(expected.iter().map(|hit| (hit.target, hit.evalue))));
        }
    }
    let error = SearchError::GroupCount { groups: 1, references: database.len() };
    assert_eq!(index.search_grouped(&queries, &[0]), Err(error));
}

#[test]
fn biased_composition_is_not_homology() {
    let mut maker = Maker::new(3);
    for bias in ["LLLLLLIIIIVVVVFFFAAAGGW", "EEEEEEKKKKKKQQQRRLLAAA", "SSSSSSPPPPPTTTGGGNNQQ"] {
        let letters = [ORDINARY, bias, bias].concat();
        let proteins: Vec<_> = (0..200).map(|_| maker.drawn_from(&letters, 400)).collect();
        let (queries, database) = proteins.split_at(100);
        let hits = SearchParams::sensitive().search(queries, named(database)).unwrap().concat();
        assert!(hits.len() <= 1, "{bias}: {}", hits.len());
    }
}

#[test]
fn a_band_widens_to_follow_the_alignment() {
    let mut maker = Maker::new(4);
    let query = maker.protein(400);
    // The later parts drift off the first diagonal, and have too few equal residues to seed.
    let mut target = query.codes()[..100].to_vec();
    for part in query.codes()[100..].chunks(60) {
        target.extend(maker.protein(20).codes());
        let is_hidden = |at: usize| at.is_multiple_of(2);
        target.extend(
            part.iter().enumerate().map(|(at, &code)| if is_hidden(at) { 20 } else { code }),
        );
    }
    let target = sequence(target);
    let hits =
        SearchParams::default().search(&[&query], named(std::slice::from_ref(&target))).unwrap();
    assert_eq!(hits[0][0].score, align(&query, &target).unwrap().unwrap().score);
    assert!(hits[0][0].query_coverage > 0.95);
}

#[test]
fn giant_proteins_align_from_end_to_end() {
    let mut maker = Maker::new(5);
    let unit = maker.protein(35);
    let giants = [maker.protein(35_000), sequence(unit.codes().repeat(1000))];
    let all = SearchParams::default().search(&giants, named(&giants)).unwrap();
    for (at, hits) in all.iter().enumerate() {
        assert_eq!((hits[0].target, hits[0].identity, hits[0].query_coverage), (at, 1.0, 1.0));
        assert_consistent(&hits[0], &giants[at], &giants[at]);
    }
}

#[test]
fn queries_without_seeds_find_nothing() {
    let odd = ["", "M", "MKV", &"X".repeat(500), &"Q".repeat(35_000), &"GS".repeat(5000)];
    let odd = odd.map(|text| text.parse::<Sequence>().unwrap());
    for params in presets() {
        assert_eq!(params.search(&odd, named(&odd)).unwrap(), vec![vec![]; odd.len()]);
        assert!(params.search(&odd[..0], named(&odd)).unwrap().is_empty());
    }
}

#[test]
fn an_alignment_runs_through_low_complexity() {
    let mut maker = Maker::new(6);
    let protein =
        [format!("{}{}{}", maker.protein(80), "Q".repeat(60), maker.protein(80)).parse().unwrap()];
    let hits = SearchParams::default().search(&protein, named(&protein)).unwrap();
    assert_eq!(hits[0][0].alignment.operations, [Operation::Match(220)]);
}

#[test]
fn settings_and_databases_are_checked() {
    let proteins = [Maker::new(8).protein(100)];
    let search = |params: SearchParams| params.search(&proteins, named(&proteins));
    let params = SearchParams::default;
    assert_eq!(search(params().with_max_hits(0)), Err(SearchError::NoHitsKept));
    for evalue in [0.0, -1.0, f64::NAN] {
        assert!(matches!(search(params().with_max_evalue(evalue)), Err(SearchError::MaxEvalue(_))));
    }
    let unlimited = params().with_max_hits(usize::MAX).with_max_evalue(f64::INFINITY);
    assert_eq!(search(unlimited).unwrap()[0].len(), 1);
    for empty in [&[][..], &[Sequence::default()]] {
        assert_eq!(params().search(&proteins, named(empty)), Err(SearchError::EmptyDatabase));
    }
}
