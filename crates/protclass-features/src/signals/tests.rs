use std::collections::HashSet;

use proptest::{prelude::*, test_runner::RngSeed};
use protclass_seq::{MAX_SEQUENCE_LENGTH, Sequence};

use super::{Descriptor, export::Export};

/// A soluble stretch with no signal in it.
const BODY: &str = "EQTDNGRYPEDVKSNHQEGTIDPRESWQNDKGAETHPLDQSENGMRDTYEQPNSDG";
const SIGNAL_PEPTIDE: &str = "MKKTLLALAVLALSASAQA";
const HELIX: &str = "WLLIVAFLGLIAVLLIFAYF";

fn value(descriptor: Descriptor, text: &str, name: &str) -> f32 {
    let column = descriptor.names().iter().position(|known| known == name).expect(name);
    descriptor.describe(&text.parse().unwrap())[column]
}

fn sorting(text: &str, name: &str) -> f32 {
    value(Descriptor::Sorting, text, name)
}

#[test]
fn each_signal_is_found_where_it_is_and_not_in_a_plain_protein() {
    let plain = format!("MS{BODY}{BODY}");
    for (name, start, end) in [
        ("signal_peptide_present", SIGNAL_PEPTIDE, ""),
        ("lipoprotein_present", "MKKIILALLAALLLAGCSS", ""),
        ("twin_arginine_present", "MSEDLSRRDFLKGAGAAGAALALGGLAPSAQA", ""),
        ("prepilin_present", "MNKQKGFTLIELMIVVAIIGILAAIAIPQY", ""),
        ("signal_anchor", "MRKRWLLIVLFLLIIVLLIFLYFWRR", ""),
        ("myristoyl_anchor", "MGNCFSK", ""),
        ("peroxisomal_2", "MDRLQVVLGHLS", ""),
        ("wall_anchor", "M", "LPKTGEENNSLLALAGVLLLGLAGLLLFKRRKKE"),
        ("tail_anchor", "M", "WLLIVAFLGLIAVLLIFAYFRK"),
        ("gpi_anchor", "M", "SGNGSSSGASGASSLSPSLLALVALLAALLL"),
        ("er_retention", SIGNAL_PEPTIDE, "KDEL"),
        ("er_retrieval", "M", "KKTN"),
        ("peroxisomal_1", "M", "SKL"),
        ("prenyl_anchor", "M", "CVIM"),
        ("haem_site", "M", "CAQCHG"),
        ("aromatic_last_residue", "M", "GVSYRF"),
    ] {
        let with_signal = sorting(&format!("{start}{BODY}{BODY}{end}"), name);
        assert!(with_signal > 0.8, "{name} is {with_signal}");
        assert!(sorting(&plain, name) < 0.1, "{name} is in a plain protein");
    }
}

#[test]
fn graded_scores_rise_with_their_signal() {
    for (name, start, middle) in [
        ("presequence_score", "MLSLRQSIRFFKPATRTLASSRYLS", ""),
        ("transit_peptide_score", "MASSTLSSSATVSSRSSPAQSSLVSPFTGLKSSASFPVT", ""),
        ("nuclear_signal", "M", "PKKKRKV"),
        ("strand_density", "M", "GWYLGAGVGYSRLNGSLGLSYNYQFNDNWSVNAGYRY"),
        ("disorder_share", "M", "SPEKPSSEQPKSPEEPSKQSPSEKEPSPQKSEEPSK"),
        ("cysteine_pairs", "M", "CPECGKAFCNQCG"),
    ] {
        let with_signal = sorting(&format!("{start}{BODY}{middle}{BODY}"), name);
        let without = sorting(&format!("M{BODY}{BODY}"), name);
        assert!(with_signal > without, "{name}: {with_signal} against {without}");
    }
}

#[test]
fn the_mature_chain_starts_at_the_cleavage_site() {
    let start = |text: &str| Export::find(text.parse::<Sequence>().unwrap().codes()).mature_start();
    let secreted = format!("{SIGNAL_PEPTIDE}{BODY}");
    assert_eq!(start(&secreted), SIGNAL_PEPTIDE.len());
    assert_eq!(start(&format!("MKKIILALLAALLLAGCSS{BODY}")), 16);
    assert_eq!(start(BODY), 0);
    for descriptor in [Descriptor::Composition, Descriptor::Dipeptides, Descriptor::Correlations] {
        let describe = |text: &str| descriptor.describe(&text.parse().unwrap());
        assert_eq!(describe(&secreted), describe(BODY));
    }
}

#[test]
fn helices_are_counted_without_the_signal_peptide() {
    for count in 0..8 {
        let text = format!("{SIGNAL_PEPTIDE}{BODY}{}", format!("{HELIX}RKDGSEQNPK").repeat(count));
        let found = sorting(&text, "helix_count").exp_m1();
        assert!((found - count as f32).abs() < 0.1, "{found} helices of {count}");
    }
}

#[test]
fn columns_hold_what_their_names_say() {
    assert_eq!(value(Descriptor::Dipeptides, "ACXDE", "AC"), 0.5_f32.sqrt());
    assert_eq!(value(Descriptor::Dipeptides, "ACXDE", "CA"), 0.0);
    let parts = format!("{}{}{}", "D".repeat(20), "E".repeat(40), "N".repeat(30));
    for name in ["first_20_D", "next_40_E", "last_30_N"] {
        assert!((value(Descriptor::Regions, &parts, name) - 1.0).abs() < 1e-6);
    }
    assert!(value(Descriptor::CTerminus, "DDDDDK", "end_0_charge") > 1.0);
    assert!(value(Descriptor::CTerminus, "DDDDDK", "end_1_charge") < -1.0);
    assert!(value(Descriptor::NTerminus, "MPDDDD", "start_1_proline") > 2.0);
}

#[test]
fn correlations_match_their_definition() {
    let text = "KPDEKKGPDRNNEPKDQPPRE";
    let centred = |score: fn(char) -> f32| {
        let mean = text.chars().map(score).sum::<f32>() / text.len() as f32;
        text.chars().map(|letter| score(letter) - mean).collect::<Vec<_>>()
    };
    let charge = centred(|a| 1.7 * (f32::from("KR".contains(a)) - f32::from("DE".contains(a))));
    let proline = centred(|a| 3.0 * f32::from(a == 'P'));
    for lag in 1..=10 {
        let sum: f32 = charge.iter().zip(&proline[lag..]).map(|(a, b)| a * b).sum();
        let found = value(Descriptor::Correlations, text, &format!("charge_{lag}_proline"));
        assert!((found - sum / (text.len() as f32 + 100.0).sqrt()).abs() < 1e-4);
    }
}

#[test]
fn every_column_has_a_name_of_its_own() {
    for descriptor in Descriptor::ALL {
        assert_eq!(descriptor.names().len(), descriptor.width());
        assert_eq!(HashSet::<String>::from_iter(descriptor.names()).len(), descriptor.width());
    }
}

#[test]
fn extreme_sequences_give_finite_values() {
    let signals = format!("{SIGNAL_PEPTIDE}C{HELIX}{BODY}");
    let prefixes = (0..signals.len()).map(|end| signals[..end].to_string());
    let repeats = ["X".repeat(90), "C".repeat(90), "L".repeat(MAX_SEQUENCE_LENGTH)];
    let sequences: Vec<Sequence> =
        prefixes.chain(repeats).map(|text| text.parse().unwrap()).collect();
    for table in Descriptor::tables(Descriptor::ALL, &sequences) {
        assert!(table.as_slice().iter().all(|value| value.is_finite()));
    }
    assert_eq!(Descriptor::Sorting.table(&sequences[..0]).nrows(), 0);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn tables_match_single_sequences(
        texts in prop::collection::vec("[MKR]{0,3}[LAVC]{0,25}[ACDEFGHIKLMNPQRSTVWXY]{0,120}", 0..6),
    ) {
        let sequences: Vec<Sequence> = texts.iter().map(|text| text.parse().unwrap()).collect();
        let tables = Descriptor::tables(Descriptor::ALL, &sequences);
        for (descriptor, table) in Descriptor::ALL.iter().zip(tables) {
            for (sequence, row) in sequences.iter().zip(table.rows()) {
                prop_assert!(row.iter().all(|value| value.is_finite()));
                prop_assert_eq!(descriptor.describe(sequence), row);
            }
        }
    }
}
