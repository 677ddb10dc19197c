//! A package's validators: the one that is written from the description, and the user's programs behind
//! scripts that give them Kattis's conventions.

use std::collections::BTreeMap;
use std::path::Path;

use super::PackageWriter;
use crate::input::quoted;
use crate::load::{Convention, Helper, ProgramChecker, SourceCopy, plain_name};
use crate::notation::cpp_validator;
use crate::package::Version;
use crate::package::programs::short_name;
use crate::problem::Stop;
use crate::program::Language;

const START: &str = "#!/bin/sh\nhere=$(dirname \"$0\")\n";

/// A built-in problem's rules are in Rust.
const BUILT_IN_VALIDATOR: &str = r#"command -v twincheck >/dev/null || { echo "this validator needs twincheck" >&2; exit 1; }
twincheck validate PROBLEM - && exit 42
exit 43
"#;

const VALIDATOR: &str = r#"# Kattis wants 42 for a valid input, and the validator may say 0.
PROGRAM
case $? in 0 | 42) exit 42 ;; *) exit 43 ;; esac
"#;

const CHECKER: &str = r#"# Kattis's call is INPUT ANSWER FEEDBACK_DIR < OUTPUT, and the checker's is INPUT OUTPUT ANSWER.
cat >"$3/output.tmp"
"#;

const INTERACTOR: &str = r#"# Kattis's call is INPUT ANSWER FEEDBACK_DIR, and the interactor's is INPUT TOUT.
PROGRAM "$1" "$3/output.tmp" 2>"$3/judgemessage.txt"
"#;

const CHECK: &str = r#"PROGRAM "$1" "$3/output.tmp" "$2" >"$3/judgemessage.txt" 2>&1
"#;

const VERDICT: &str = r#"status=$?
rm -f "$3/output.tmp"
case $status in
# A solution that still talks to this script is heard out.
0) exec >&-; cat >/dev/null; exit 42 ;;
1 | 2 | 7) exit 43 ;;
esac
# A failed assertion is a rejection too, and anything else is a crash.
grep -q -i assert "$3/judgemessage.txt" && exit 43
exit 1
"#;

pub(super) fn copy_of(helper: &Helper) -> Result<SourceCopy, Stop> {
    let missing = || {
        Stop::Broken(format!(
            "{} cannot go into a package; name a source file, with no arguments",
            helper.title
        ))
    };
    SourceCopy::of(helper.program.as_source().ok_or_else(missing)?)
}

/// The line that builds a program for that role, and the words that run it.
fn commands(copy: &SourceCopy, role: &str) -> (String, String) {
    let quoted = |it: &String| shlex::try_quote(it).unwrap_or_default().into_owned();
    let (all, main) =
        (Vec::from_iter(copy.compiled.iter().map(quoted)).join(" "), quoted(&copy.main));
    let output = format!("{role}.built");
    let built = format!("\"$here/{output}\"");
    let (build, run) = match copy.language {
        Language::C => (format!("cc -O2 -I. -o {output} {all} -lm"), built),
        Language::Cpp => (format!("c++ -O2 -std=gnu++20 -I. -o {output} {all}"), built),
        Language::Rust => {
            (format!("rustc -O --edition 2021 --crate-name program -o {output} {main}"), built)
        }
        Language::Go => (format!("go build -o {output} {all}"), built),
        Language::Kotlin => (
            format!("kotlinc {all} -include-runtime -d {role}.jar"),
            format!("java -jar \"$here/{role}.jar\""),
        ),
        Language::Java => (
            format!("javac -d {output} {all}"),
            format!("java -cp {built} {}", copy.main_name().trim_end_matches(".java")),
        ),
        Language::Python => ("true".to_owned(), format!("python3 \"$here/\"{main}")),
        Language::JavaScript => ("true".to_owned(), format!("node \"$here/\"{main}")),
        Language::Scripts => ("true".to_owned(), format!("sh \"$here/\"{main}")),
    };
    (format!("(cd \"$here\" && {build}) || exit 1\n"), run)
}

impl PackageWriter<'_> {
    /// Copies programs by their roles into one folder, and has `script` put their commands together.
    /// BAPCtools takes no folder within it.
    fn add_scripted(
        &mut self,
        folder: &str,
        programs: &[(&str, &Helper)],
        script: impl Fn(&[String]) -> String,
    ) -> Result<(), Stop> {
        let (mut build, mut runs, mut files) = (START.to_owned(), Vec::new(), BTreeMap::new());
        for (role, helper) in programs {
            let copy = copy_of(helper)?;
            self.files.add_program(folder, &copy);
            let (own_build, run) = commands(&copy, role);
            build += &own_build;
            runs.push(run);
            for (name, bytes) in copy.files {
                if files.insert(name.clone(), bytes.clone()).is_some_and(|other| other != bytes) {
                    return Err(Stop::Broken(format!(
                        "the interactor and the checker each have a file {}; rename one",
                        quoted(&name)
                    )));
                }
            }
        }
        self.files.add(format!("{folder}/build"), build);
        self.files.add(format!("{folder}/run"), format!("{START}{}", script(&runs)));
        Ok(())
    }

    /// One of another package's, which has the conventions already.
    fn add_as_it_is(&mut self, folder: &str, helper: &Helper) -> Result<(), Stop> {
        let path = Path::new(&helper.program.name);
        if helper.program.as_source().is_none() {
            self.files.add(
                format!("{folder}/{}", path.file_name().unwrap_or_default().to_string_lossy()),
                std::fs::read(path)?,
            );
            return Ok(());
        }
        let copy = copy_of(helper)?;
        let has_own_folder = folder == "output_validator" || copy.is_one_file();
        self.files.add_program(
            &if has_own_folder {
                folder.to_owned()
            } else {
                format!("{folder}/{}", plain_name(&short_name(&helper.program)))
            },
            &copy,
        );
        Ok(())
    }

    pub(super) fn add_input_validators(&mut self) -> Result<(), Stop> {
        let (loaded, parts) = (self.loaded, &self.loaded.parts);
        for helper in &parts.of_package.input_validators {
            self.add_as_it_is("input_validators", helper)?;
        }
        if let Some(own) = parts.validators.first() {
            self.add_scripted("input_validators/validator", &[("validator", own)], |runs| {
                VALIDATOR.replace("PROGRAM", &runs[0])
            })?;
        }
        if let Some(described) = loaded.written_description() {
            let subtasks = Vec::from_iter(
                loaded.subtasks().iter().map(|it| (&*it.name, &it.described.format)),
            );
            let text = loaded
                .subtasks()
                .iter()
                .fold(described.text.trim_end().to_owned() + "\n", |text, it| {
                    text + &it.line + "\n"
                });
            self.files.add(
                "input_validators/format.cpp",
                cpp_validator(&text, &described.format, &subtasks),
            );
            self.files.add("problem.twin", text);
        } else if loaded.is_built_in {
            self.notes.add(
                "a built-in problem's input validator needs `twincheck` on the judge's PATH"
                    .to_owned(),
            );
            self.add_scripted("input_validators/format", &[], |_| {
                BUILT_IN_VALIDATOR.replace("PROBLEM", &loaded.problem.id)
            })?;
        } else if parts.all_validators().is_empty() {
            let cause = if parts.transform.is_some() {
                "the description is only of drafts"
            } else {
                "nothing describes the input"
            };
            return Err(Stop::Broken(format!(
                "{cause}, so a package needs a `validator` of your own"
            )));
        }
        Ok(())
    }

    /// False if the default one judges.
    pub(super) fn add_output_validators(&mut self) -> Result<bool, Stop> {
        let parts = &self.loaded.parts;
        let interactor = parts.io.interactor.as_ref().map(|it| &it.judge);
        let of_package =
            interactor.into_iter().chain(parts.of_package.output_validators.iter().map(|it| &**it));
        let of_package: Vec<&ProgramChecker> =
            of_package.filter(|it| matches!(it.convention, Convention::Kattis { .. })).collect();
        let (all, own) = match self.version {
            Version::Legacy => ("output_validators", "output_validators/checker"),
            Version::Current if of_package.len() > 1 => {
                return Err(Stop::Broken(
                    "the 2025-09 format has only one output validator".to_owned(),
                ));
            }
            Version::Current => ("output_validator", "output_validator"),
        };
        let checker = parts.checker.as_ref().map(|it| ("checker", &it.helper));
        match (interactor.map(|it| ("interactor", &it.helper)), checker) {
            _ if !of_package.is_empty() => {
                of_package.iter().try_for_each(|it| self.add_as_it_is(all, &it.helper))
            }
            (None, None) if self.loaded.problem.checker.comparison().is_some() => return Ok(false),
            (None, None) => Err(Stop::Broken(
                "the way in which outputs are judged cannot go into a new package".to_owned(),
            )),
            (None, Some(checker)) => self.add_scripted(own, &[checker], |runs| {
                [CHECKER, &CHECK.replace("PROGRAM", &runs[0]), VERDICT].concat()
            }),
            (Some(interactor), checker) => self.add_scripted(
                own,
                &Vec::from_iter([interactor].into_iter().chain(checker)),
                |runs| {
                    let talk = INTERACTOR.replace("PROGRAM", &runs[0]);
                    let check = runs.get(1).map(|run| {
                        format!("{} &&\n    {}", talk.trim_end(), CHECK.replace("PROGRAM", run))
                    });
                    check.unwrap_or(talk) + VERDICT
                },
            ),
        }
        .map(|()| true)
    }
}
