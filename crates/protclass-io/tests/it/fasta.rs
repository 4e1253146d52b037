use std::io::{self, Read, Write};

use niffler::send::compression::Format;
use proptest::prelude::*;
use protclass_io::{IoError, fasta};
use protclass_seq::Protein;

use crate::assert_refused;

const CLEAN: &str = ">one\nMKWVTFISLLFLFSSAYS\nRGVFRRDAHK\n>two\nMHEQPNCDRE\n";

fn read(input: impl Read + Send) -> Result<Vec<Protein>, IoError> {
    fasta::Reader::new(input, "in.fa")?.collect()
}

fn compress(text: &str, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer =
        niffler::send::get_writer(Box::new(&mut bytes), format, niffler::Level::One).unwrap();
    writer.write_all(text.as_bytes()).unwrap();
    drop(writer);
    bytes
}

#[test]
fn spellings_of_one_file_agree() {
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(order).collect::<Vec<_>>()
    };
    let texts = [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.trim_end().into(),
        format!("{CLEAN}\x1a"),
        format!("\n; a note\n# another\n{}", CLEAN.replace('\n', " \n\n").replace('>', "> ")),
        CLEAN.replace(">two", "\u{feff}>two"),
        CLEAN.replace("RGVFRRDAHK", "  19 rgv-fr..rd\u{a0}ahk*"),
    ];
    let others = [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
    for bytes in texts.map(String::into_bytes).iter().chain(&others) {
        assert_eq!(read(&bytes[..]).unwrap(), read(CLEAN.as_bytes()).unwrap());
    }
}

#[test]
fn compressed_files_may_have_several_members_but_not_be_cut_off() {
    let formats = [
        (Format::Gzip, true),
        (Format::Bzip, cfg!(feature = "bzip2")),
        (Format::Lzma, cfg!(feature = "xz")),
        (Format::Zstd, cfg!(feature = "zstd")),
    ];
    for (format, _) in formats.into_iter().filter(|&(_, is_built)| is_built) {
        let (one, two) = CLEAN.split_at(33);
        let bytes = [compress(one, format), compress(two, format)].concat();
        assert_eq!(read(&bytes[..]).unwrap(), read(CLEAN.as_bytes()).unwrap(), "{format:?}");
        assert_refused(read(&bytes[..bytes.len() - 6]), "in.fa: ");
    }
}

#[test]
fn odd_records_are_kept() {
    let proteins = read(&b">a prot\xe9ine\nMUOBZJ*W\n>empty\n>a\tx y\nX\n"[..]).unwrap();
    let fields = |p: &Protein| format!("{}/{}/{}", p.id, p.description, p.sequence);
    let found: Vec<_> = proteins.iter().map(fields).collect();
    assert_eq!(found, ["a/prot\u{fffd}ine/MCKXXXXW", "empty//", "a/x y/X"]);
}

#[test]
fn other_files_are_named_for_what_they_are() {
    for (text, words) in [
        ("", "no FASTA records"),
        ("\n; only a note\n", "no FASTA records"),
        ("MKWVTF\n", "line 1: a '>' line"),
        ("@read\nACGT\n+\nIIII\n", "FASTQ"),
        ("LOCUS       X1\n", "GenBank"),
        ("<!DOCTYPE html>", "HTML"),
        ("PK\x03\x04abc", "ZIP"),
        ("\x7fELF\x02\x01\0", "binary"),
        (">a\r\nMK\r\nM?K\r\n", "line 3: in a, '?'"),
        (">a\nMK>b\nMK\n", "start a new line"),
        (">a\nMK\n>\nMK\n", "line 3: the '>' line has no id"),
    ] {
        assert_refused(read(text.as_bytes()), words);
    }
    assert_refused(fasta::read(std::env::temp_dir()), ": ");
}

#[test]
fn only_a_majority_of_nucleotides_is_refused() {
    let dna = ">gene\nATGGCGNNTTAGCCATGGCATTAA\n";
    assert_refused(read(dna.as_bytes()), "translate");
    assert_refused(read(dna.replace('T', "u").as_bytes()), "translate");
    assert_refused(read(format!("{dna}{CLEAN}{dna}{dna}").as_bytes()), "translate");
    assert_eq!(read(format!("{dna}{CLEAN}").as_bytes()).unwrap().len(), 3);
    assert!(read(&b">silk\nGAGAGTGAGAGTGAGAATGAGAGT\n"[..]).is_ok());
    for line in ["ACGT".repeat(60_000), "ACGTACGT\n".repeat(30_000)] {
        assert_refused(read(format!(">chromosome\n{line}").as_bytes()), "translate");
    }
}

#[test]
fn endless_input_meets_a_limit() {
    assert_refused(read(b">a\n".chain(io::repeat(b'M'))), "line 2: the line is over 8 MiB");
    let lines = "MKWVTFISLL\n".repeat(20_001);
    assert_refused(read(b">a\n".chain(lines.as_bytes())), "more than 200000 residues");
}

struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = buffer.len().min(self.1);
        self.0.read(&mut buffer[..size])
    }
}

proptest! {
    #![proptest_config(crate::cases(100))]

    #[test]
    fn written_records_read_back_in_pieces_of_any_size(
        records in prop::collection::vec(("[a-z|=.]{1,9}", "([a-zé>]{1,5})?", "[DEFHIKLMX]{0,150}"), 1..30),
        ending in prop::sample::select(vec!["\n", "\r\n", "\r"]),
        piece in 1..90_usize,
    ) {
        let protein = |(id, description, residues): (String, String, String)| {
            Protein::new(id, residues.parse().unwrap()).with_description(description)
        };
        let proteins: Vec<_> = records.into_iter().map(protein).collect();
        let mut text = Vec::new();
        proteins.iter().for_each(|protein| fasta::write(&mut text, protein).unwrap());
        let text = String::from_utf8(text).unwrap().replace('\n', ending);
        prop_assert_eq!(read(Trickle(text.as_bytes(), piece)).unwrap(), proteins);
    }
}
