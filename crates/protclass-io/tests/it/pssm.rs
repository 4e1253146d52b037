use proptest::prelude::*;
use protclass_io::{IoError, pssm};
use protclass_seq::{Profile, ProfileRow, UNKNOWN, code_of};

use crate::assert_refused;

fn text_of(profile: &Profile) -> String {
    let mut text = Vec::new();
    pssm::write(&mut text, profile).unwrap();
    String::from_utf8(text).unwrap()
}

fn plain(residues: &str) -> String {
    text_of(&Profile::from_sequence(&residues.parse().unwrap()))
}

fn read(text: &str) -> Result<Profile, IoError> {
    pssm::from_reader(text.as_bytes(), "p.pssm")
}

fn read_for(text: &str, residues: &str) -> Result<Profile, IoError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    pssm::read_for(&file, &residues.parse().unwrap())
}

#[test]
fn narrow_columns_may_run_together() {
    let header = "A R N D C Q E G H I L K M F P S T W Y V ".repeat(2);
    let row =
        format!("  1 E   -1  1 -1-10-11{}  100{}  0.94 0.12", "  2".repeat(15), "   0".repeat(19));
    let row = read(&format!("{header}\n{row}\n\n  K  Lambda\n")).unwrap().rows()[0];
    assert_eq!(
        b"ARDCV".map(|letter| row.scores[usize::from(code_of(letter))]),
        [-1, 1, -10, -11, 2]
    );
    assert_eq!((row.residue, row.percentages[0], row.information), (code_of(b'E'), 100, 0.94));
}

#[test]
fn only_a_final_stop_is_dropped() {
    let profile =
        read_for(&plain("MWKW").replace("2 W", "2 *").replace("4 W", "4 *"), "M*K*").unwrap();
    assert_eq!((profile.len(), profile.rows()[1].residue), (3, UNKNOWN));
    assert_eq!(read_for(&plain("MXK"), "MOK").unwrap().rows()[1].residue, code_of(b'K'));
}

#[test]
fn a_pssm_must_be_whole_and_the_proteins_own() {
    let text = plain("MKV");
    let third_row = text.find("    3 V").unwrap();
    assert_refused(read(&text[..third_row + 100]), "p.pssm, line 6: the row is cut off");
    assert_refused(read(&text[..third_row]), "line 5: the PSSM is cut off");
    assert_refused(read_for(&text[..third_row], "MKV"), "2 rows but the sequence has 3");
    assert_refused(read_for(&text, "MRV"), "line 5: residue 2 is K in the PSSM but R");
    assert_refused(read(&text.replace("    2 K", "    3 K")), "row 3 stands for row 2");
    assert_refused(read("Query profile of sequence 0\nPos\tCns\tA\tC\n"), "A3M");
    assert_refused(read(""), "no PSSM");
}

fn any_row() -> impl Strategy<Value = ProfileRow> {
    (0..=UNKNOWN, any::<[i8; 20]>(), any::<bool>(), prop::array::uniform20(0..=100_u8), 0..1200_u16)
        .prop_map(|(residue, scores, is_small, percentages, hundredths)| ProfileRow {
            residue,
            scores: scores.map(|score| if is_small { score / 8 } else { score }),
            percentages,
            information: f32::from(hundredths) / 100.0,
        })
}

proptest! {
    #![proptest_config(crate::cases(200))]

    /// Doubled spaces take the general parser, so this also compares it with the aligned one.
    #[test]
    fn profiles_read_back_however_they_are_spaced_or_damaged(
        rows in prop::collection::vec(any_row(), 1..6),
        damage in (any::<prop::sample::Index>(), "[0-9 x-]"),
    ) {
        let profile = Profile::new(rows);
        let mut text = text_of(&profile);
        prop_assert_eq!(&read(&text).unwrap(), &profile);
        prop_assert_eq!(&read(&text.replace(' ', "  ").replace('\n', "\r\n")).unwrap(), &profile);

        let at = damage.0.index(text.len());
        text.replace_range(at..=at, &damage.1);
        if let Ok(general) = read(&text.replace(' ', "  ")) {
            prop_assert_eq!(read(&text).unwrap(), general);
        }
    }
}
