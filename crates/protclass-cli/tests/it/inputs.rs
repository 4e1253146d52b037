use crate::{Desk, column};

fn on_residues(fasta: &str, change: impl Fn(&str) -> String) -> String {
    fasta
        .lines()
        .map(|line| if line.starts_with('>') { line.to_string() } else { change(line) } + "\n")
        .collect()
}

#[test]
fn files_as_people_save_them_give_the_same_calls() {
    let desk = Desk::new();
    let clean = desk.read("proteins.fasta");
    let expected = desk.run("predict proteins.fasta -m my.model");
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    for variant in [
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.into_bytes(),
        on_residues(&clean, str::to_lowercase).replace("\n>", "*\n>").into_bytes(),
        on_residues(&clean, |line| format!("  61 {} --..", line.replace('L', " L"))).into_bytes(),
        format!("\n; exported\n{}", clean.replace('>', "\n> ").trim_end()).into_bytes(),
    ] {
        desk.write("variant.fasta", variant);
        assert_eq!(desk.run("predict variant.fasta -m my.model"), expected);
    }
}

#[test]
fn every_record_keeps_its_row_and_its_id_stays_text() {
    let desk = Desk::new();
    desk.write("odd.fasta", ">same\nMKKIACLSALAAVLAFTAG\n>empty\n>unknown\nXXXXXXXX\n>tiny\nM\n>same\nMIREERLLKVLRAPHVSEK\n>=1+1 a\tb\nMIREERLLKV\n");
    let table = desk.run("predict odd.fasta -m my.model");
    assert_eq!(column(&table, "id"), ["same", "empty", "unknown", "tiny", "same", "'=1+1"]);
    let usable: Vec<bool> = column(&table, "label").iter().map(|label| !label.is_empty()).collect();
    assert_eq!(usable, [true, false, false, false, true, true]);
    assert_eq!(
        column(&table, "note").iter().map(|note| note.is_empty()).collect::<Vec<_>>(),
        usable
    );
    assert_ne!(column(&table, "confidence")[0], column(&table, "confidence")[4]);
}

#[test]
fn a_protein_as_long_as_titin_is_classified() {
    let desk = Desk::new();
    let residues: String =
        desk.read("train.fasta").lines().filter(|line| !line.starts_with('>')).collect();
    desk.write("long.fasta", format!(">long\n{}\n", &residues.repeat(4)[..35_000]));
    assert_ne!(column(&desk.run("predict long.fasta -m my.model"), "label"), [""]);
}
