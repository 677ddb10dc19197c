//! The user's shell, language and cache change no verdict.

use pretty_assertions::assert_eq;

use crate::support::{Folder, Ran, has};

fn stress(folder: &Folder, variables: &str, arguments: &str) -> Ran {
    folder.sh(&format!(
        "{variables} twincheck stress {arguments} --seed 1 --cases 6 --max-size tiny --timeout 20"
    ))
}

#[test]
fn flags_add_to_the_defaults_and_make_no_warning_an_error() {
    let folder = Folder::of_fault("env-flags");
    stress(
        &folder,
        "CFLAGS='-Wall -Wconversion -Wmissing-prototypes -Wstrict-prototypes -Werror'",
        "p.twin slow.c --reference ref.c",
    )
    .exits(0);
    stress(&folder, "CFLAGS=-O0", "p.twin slow.c --reference ref.c").exits(1);
    stress(&folder, "RUSTFLAGS='-Dwarnings -D unused'", "p.twin sol.rs --reference ref.c").exits(0);
}

#[test]
fn an_interpreters_variables_do_not_reach_it() {
    let js = "console.log(require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/).slice(1).reduce((a, b) => a + +b, 0))";
    let folder = Folder::of_fault("env-flags").with("sol.js", js);
    stress(&folder, "PYTHONOPTIMIZE=1", "p.twin even.py --reference ref.c --validator val.py")
        .exits(0);
    stress(&folder, "PYTHONUNBUFFERED=1", "p.twin noflush.py --reference ref.c").exits(1);
    if has("node") {
        stress(&folder, "FORCE_COLOR=1", "p.twin sol.js --reference ref.c").exits(0);
    }
}

#[test]
fn java_has_a_neutral_locale_and_utf8() {
    if has("javac") {
        let german = "LC_ALL=de_DE.UTF-8 JAVA_TOOL_OPTIONS='-Duser.language=de' _JAVA_OPTIONS='-Duser.language=de'";
        stress(
            &Folder::of_fault("java-decimal-comma"),
            german,
            "p.twin Mark.java --reference ref.py",
        )
        .exits(0);
        stress(&Folder::of_fault("java-utf8"), "LC_ALL=C", "s.twin Main.java --reference ref.py")
            .exits(0);
    }
}

#[test]
fn a_generator_that_prints_a_set_gives_one_input_for_a_seed() {
    let folder = Folder::of_fault("hash-seed");
    let generate = |hash_seed| {
        folder.sh(&format!("PYTHONHASHSEED={hash_seed} twincheck gen p.twin --gen gen.py --shape generator --seed 5")).exits(0).out
    };
    assert_eq!(generate(1), generate(2));
}

#[test]
fn a_build_notices_a_header_on_any_search_path() {
    for variables in ["CPLUS_INCLUDE_PATH=lib", "CXXFLAGS='-isystem lib'"] {
        let folder = Folder::of_fault("stale-include")
            .with("big.in", "3\n1000000000 1000000000 1000000000\n");
        let solve = |folder: &Folder| {
            folder.sh(&format!("{variables} twincheck solve p.twin big.in --reference sol.cpp")).out
        };
        assert_eq!(solve(&folder), "3000000000\n");
        assert_eq!(solve(&folder.with("lib/mylib.h", "typedef unsigned char T;")), "0\n");
    }
}

const ECHO: &str = "#include <stdio.h>\n#if __has_include(\"new.h\")\n#include \"new.h\"\n#else\n#define TEXT \"old\"\n#endif\nint main() { puts(TEXT); }";

fn with_own_cache() -> (Folder, &'static str) {
    let folder = Folder::new().with("p.twin", "n (1 ≤ n ≤ 9)").with("a.c", ECHO);
    (folder, "export XDG_CACHE_HOME=$PWD/cache; echo 1 | twincheck solve p.twin --reference a.c")
}

#[test]
fn a_build_notices_a_header_that_was_not_there() {
    let (folder, solve) = with_own_cache();
    assert_eq!(folder.sh(solve).out, "old\n");
    assert_eq!(folder.with("new.h", "#define TEXT \"new\"").sh(solve).out, "new\n");
}

#[test]
fn a_damaged_build_is_made_again() {
    let (folder, solve) = with_own_cache();
    for damage in [
        "true",
        "rm */program */static",
        "for file in */program */static; do echo > $file; done",
        "for file in *.uses; do echo x > $file; done",
    ] {
        folder.sh(&format!("mkdir -p cache/twincheck; cd cache/twincheck; {damage}")).exits(0);
        assert_eq!(folder.sh(solve).exits(0).out, "old\n");
    }
}

#[test]
fn the_cache_may_be_deleted_during_a_search() {
    let (folder, _) = with_own_cache();
    let reference = "sh -c '[ $(cat) = 5 ] && rm -rf cache; echo old'";
    let stress = format!(
        "XDG_CACHE_HOME=$PWD/cache twincheck stress p.twin a.c --reference \"{reference}\" --jobs 1 --cases 200 --seed 1"
    );
    folder.sh(&stress).exits(0).prints("ok: 9 different inputs");
}

#[test]
fn the_cache_is_private_and_removes_only_its_own_old_builds() {
    let (folder, solve) = with_own_cache();
    let old_build = "cache/twincheck/0123456789abcdef0123456789abcdef";
    let folder =
        folder.with("cache/twincheck/notes.txt", "").with(&format!("{old_build}/program"), "");
    folder.sh(&format!("touch -t 202001010000 cache/twincheck/*; {solve}")).exits(0);
    assert!(folder.path("cache/twincheck/notes.txt").exists() && !folder.path(old_build).exists());
    let modes = folder.sh("ls -ld cache/twincheck cache/twincheck/*/ | cut -c1-10").out;
    assert_eq!(modes, "drwx------\ndrwx------\n");
}

#[test]
fn a_full_disk_is_no_compile_error() {
    let linker =
        "#!/bin/sh\ncase \"$*\" in *-lm*) exec cat \"$0.said\" no-such-file;; esac; exec cc \"$@\"";
    let folder = (with_own_cache().0.with("cc.sh", linker))
        .with("cc.sh.said", "ld: final link failed: No space left on device\n");
    let ran =
        folder.sh("chmod +x cc.sh; CC=./cc.sh twincheck stress p.twin a.c --csv t.csv").exits(2);
    assert!(ran.err.contains("the disk is full") && !ran.out.contains("compile-error"), "{ran:#?}");
}
