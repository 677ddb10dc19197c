//! `describe --statement`: its exit codes, its limit, and the draft's open questions.

use crate::support::Folder;

const STATEMENT: &str = include_str!("../../examples/streak/statement.md");

#[test]
fn a_draft_loads_only_once_its_open_questions_are_deleted() {
    let statement = STATEMENT.replace("- All input", "- The team is lucky.\n- All input");
    let folder = Folder::new().with("s.md", statement);
    folder.sh("twincheck describe --statement s.md > p.twin").exits(1);
    folder.sh("twincheck gen p.twin").fails_with("? The team is lucky.");
    folder.sh("grep -v '^?' p.twin > q.twin; twincheck gen q.twin --seed 1").exits(0);
}

#[test]
fn a_statement_may_be_utf_16_or_piped_and_more_samples_are_checked() {
    let utf16: Vec<u8> =
        format!("\u{FEFF}{STATEMENT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder =
        Folder::new().with("s.txt", utf16).with("1.in", "1 1\n5\n").with("2.in", "1 2\n5\n");
    folder.sh("twincheck describe --statement - 1.in < s.txt").exits(0).prints("against 2 samples");
    folder
        .sh("twincheck describe --statement s.txt 2.in")
        .exits(1)
        .prints("? Sample 2 does not fit");
}

#[test]
fn what_is_too_large_or_no_statement_is_refused() {
    let folder = Folder::new().with("note.txt", "Buy milk.");
    folder.sh("twincheck describe --statement /dev/zero").fails_with("at most 4 MiB");
    folder.sh("twincheck describe --statement note.txt").fails_with("no section with the heading");
}
