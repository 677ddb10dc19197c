//! The files around the tests that make a Kattis package, in the legacy format.

use std::fs;
use std::path::{Path, PathBuf};

use crate::input::visible_path;
use crate::load::{Convention, Loaded, Notes};
use crate::new_files::NewFiles;
use crate::problem::{FailureKind, Solution, Stop};
use crate::program::{Language, Program, Source};
use crate::suite::{Test, first_failure};

const VALIDATE: &str = r#"#!/bin/sh
# This validator needs the command `twincheck` on the PATH.
command -v twincheck >/dev/null || { echo "this validator needs twincheck" >&2; exit 1; }
here=$(dirname "$0")
twincheck validate PROBLEM - && exit 42
exit 43
"#;

const WRAP_VALIDATOR: &str = r#"#!/bin/sh
# Kattis wants 42 for a valid input, and the validator may say 0.
here=$(dirname "$0")
PROGRAM "$@"
case $? in 0 | 42) exit 42 ;; *) exit 43 ;; esac
"#;

const WRAP_CHECKER: &str = r#"#!/bin/sh
# From Kattis's call, INPUT ANSWER FEEDBACK_DIR < OUTPUT, to the checker's, INPUT OUTPUT ANSWER.
here=$(dirname "$0")
cat >"$3/output.tmp"
PROGRAM "$1" "$3/output.tmp" "$2" >"$3/judgemessage.txt" 2>&1
status=$?
rm -f "$3/output.tmp"
case $status in 0) exit 42 ;; 1 | 2) exit 43 ;; *) exit 1 ;; esac
"#;

const WRAP_NOTHING: &str = "#!/bin/sh\nhere=$(dirname \"$0\")\nexec PROGRAM \"$@\"\n";

pub(crate) struct PackageWriter<'a> {
    pub(crate) folder: &'a Path,
    pub(crate) files: &'a mut NewFiles,
    pub(crate) notes: &'a Notes,
}

/// As the format allows a file to be named, and a shell to read it unquoted.
fn plain_name(name: &str) -> String {
    let plain = name.replace(|c: char| !c.is_ascii_alphanumeric() && !"_.-".contains(c), "_");
    if plain.starts_with(|c: char| c.is_ascii_alphanumeric()) { plain } else { format!("x{plain}") }
}

fn file_name(path: &Path) -> String {
    plain_name(&path.file_name().unwrap_or_default().to_string_lossy())
}

impl PackageWriter<'_> {
    /// `reference_reaches` says that the reference answered every test.
    pub(crate) fn write(
        &mut self,
        loaded: &Loaded,
        tests: &[Test],
        reference_reaches: bool,
    ) -> Result<(), Stop> {
        let Loaded { problem, parts, .. } = loaded;
        let title =
            plain_name(&Path::new(&problem.id).file_stem().unwrap_or_default().to_string_lossy())
                .replace('_', "-");
        let judging = self.judging(loaded)?;
        let memory = format!("limits:\n  memory: {}\n", loaded.settings.limits().memory >> 20);
        self.add("problem.yaml", format!("name: \"{title}\"\n{judging}{memory}"))?;
        let body = match problem.statement {
            "" => "This is a stub: the statement has yet to be written.".to_owned(),
            text => format!("\\begin{{verbatim}}\n{}\n\\end{{verbatim}}", text.trim_end()),
        };
        self.add(
            "problem_statement/problem.en.tex",
            format!("\\problemname{{{title}}}\n\n{body}\n"),
        )?;
        self.validators(loaded)?;

        // The mistakes that are programs come last.
        let first = problem.mistakes.len() - parts.mistakes.len();
        let failures =
            || (first..).map(|number| first_failure(tests, number)).take(parts.mistakes.len());
        for (mistake, failure) in parts.mistakes.iter().zip(failures()) {
            let kind = match failure {
                None => continue,
                Some(FailureKind::TimeLimit) => "time_limit_exceeded",
                Some(FailureKind::RuntimeError | FailureKind::MemoryLimit) => "run_time_error",
                Some(_) => "wrong_answer",
            };
            self.submission(kind, mistake.name(), &mistake.program)?;
        }
        // A judge sets its time limit by the slowest accepted submission.
        let has_slow_mistake = failures().any(|it| it == Some(FailureKind::TimeLimit));
        let (optimized, reference) = (parts.optimized.as_ref(), parts.reference.as_ref());
        let reference =
            reference.filter(|_| optimized.is_none() || (reference_reaches && !has_slow_mistake));
        for twin in optimized.into_iter().chain(reference) {
            self.submission("accepted", &file_name(twin.program.name.as_ref()), &twin.program)?;
        }
        Ok(())
    }

    /// A file that is there already is the user's, and is kept.
    fn add(&mut self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<(), Stop> {
        let path = self.folder.join(name);
        if self.files.is_taken(&path) {
            self.notes.add(format!("kept {}, which was there already", visible_path(&path)));
            return Ok(());
        }
        self.files.allow_folder(path.parent().unwrap_or(self.folder));
        let _written = self.files.write(&path, &bytes)?;
        #[cfg(unix)]
        if bytes.as_ref().starts_with(b"#!/bin/sh") {
            fs::set_permissions(_written, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        }
        Ok(())
    }

    /// The lines of problem.yaml that say how answers are judged.
    fn judging(&mut self, loaded: &Loaded) -> Result<String, Stop> {
        if let Some(comparison) = loaded.problem.checker.comparison() {
            let mut flags =
                Vec::from_iter((!comparison.ignores_case).then(|| "case_sensitive".to_owned()));
            let (absolute, relative) = (comparison.absolute_error, comparison.relative_error);
            let errors = match absolute == relative {
                true => vec![("", absolute)],
                false => vec![("_absolute", absolute), ("_relative", relative)],
            };
            let flag = |(kind, error): (&str, Option<f64>)| {
                Some(format!("float{kind}_tolerance {:e}", error?))
            };
            flags.extend(errors.into_iter().filter_map(flag));
            let line = format!("validator_flags: {}\n", flags.join(" "));
            return Ok(if flags.is_empty() { String::new() } else { line });
        }
        let checker =
            loaded.parts.checker.as_ref().or(loaded.parts.of_package.output_validators.first());
        let (script, flags) = match checker.map(|it| &it.convention) {
            Some(Convention::Kattis { flags }) => {
                (WRAP_NOTHING, format!("validator_flags: {:?}\n", flags(b"")?.join(" ")))
            }
            _ => (WRAP_CHECKER, String::new()),
        };
        match checker.and_then(|it| it.helper.program.as_source()) {
            Some(source) => self.wrapped("output_validators/checker".as_ref(), source, script)?,
            None => self.notes.add(
                "the checker is no source file, so add your own under output_validators/"
                    .to_owned(),
            ),
        }
        Ok(format!("validation: custom\n{flags}"))
    }

    fn validators(&mut self, loaded: &Loaded) -> Result<(), Stop> {
        let validators =
            loaded.parts.validators.iter().chain(&loaded.parts.of_package.input_validators);
        let sources: Vec<&Source> =
            validators.clone().filter_map(|it| it.program.as_source()).collect();
        for (number, source) in sources.iter().enumerate() {
            let name = if number == 0 {
                "validator".to_owned()
            } else {
                format!("validator{}", number + 1)
            };
            self.wrapped(&Path::new("input_validators").join(name), source, WRAP_VALIDATOR)?;
        }
        if sources.len() < validators.count() {
            self.notes.add(
                "a validator is no source file, so add it yourself under input_validators/"
                    .to_owned(),
            );
        }
        if !sources.is_empty() {
            return Ok(());
        }
        let problem = match (&loaded.described, loaded.is_built_in) {
            _ if loaded.parts.transform.is_some() => {
                self.notes.add(
                    "the description is only of drafts, so add a validator under input_validators/"
                        .to_owned(),
                );
                return Ok(());
            }
            (Some(described), _) => {
                self.add("input_validators/format/problem.twin", &described.text)?;
                "\"$here/problem.twin\""
            }
            (None, true) => &loaded.problem.id,
            (None, false) => return Ok(()),
        };
        self.notes
            .add("the package's input validator needs `twincheck` on the judge's PATH".to_owned());
        self.add("input_validators/format/build", "#!/bin/sh\n# There is nothing to build.\n")?;
        self.add("input_validators/format/run", VALIDATE.replace("PROBLEM", problem))
    }

    /// Copies a source, with the headers and modules beside it that it names.
    fn copy(&mut self, folder: &Path, source: &Source) -> Result<(), Stop> {
        let (mut paths, mut copied) = (source.files.clone(), 0);
        while let Some(path) = paths.get(copied).cloned() {
            let bytes = fs::read(&path).map_err(|error| {
                Stop::Broken(format!("cannot read {}: {error}", visible_path(&path)))
            })?;
            copied += 1;
            let beside = needs(&String::from_utf8_lossy(&bytes))
                .into_iter()
                .map(|name| path.with_file_name(name));
            paths.extend(
                beside.filter(|it| it.is_file() && !paths.contains(it)).collect::<Vec<PathBuf>>(),
            );
            self.add(folder.join(file_name(&path)), bytes)?;
        }
        Ok(())
    }

    /// A helper program with the two scripts by which Kattis builds and runs it.
    fn wrapped(&mut self, folder: &Path, source: &Source, script: &str) -> Result<(), Stop> {
        let all = source.files.iter().map(|file| file_name(file)).collect::<Vec<_>>().join(" ");
        let main = file_name(&source.files[0]);
        let (build, run) = match source.language {
            Language::C => (format!("gcc -O2 -o program {all} -lm"), None),
            Language::Cpp => (format!("g++ -O2 -std=gnu++20 -o program {all}"), None),
            Language::Rust => {
                (format!("rustc -O --edition 2021 --crate-name program {main}"), None)
            }
            Language::Go => (format!("go build -o program {all}"), None),
            Language::Kotlin => (format!("kotlinc {all} -include-runtime -d program.jar"), None),
            Language::Scripts => ("true".to_owned(), Some("sh")),
            Language::Python => ("true".to_owned(), Some("python3")),
            Language::Java => ("true".to_owned(), Some("java")),
            Language::JavaScript => ("true".to_owned(), Some("node")),
        };
        let run = match run {
            Some(interpreter) => format!("{interpreter} \"$here/{main}\""),
            None if source.language == Language::Kotlin => {
                "java -jar \"$here/program.jar\"".to_owned()
            }
            None => "\"$here/program\"".to_owned(),
        };
        self.copy(folder, source)?;
        self.add(
            folder.join("build"),
            format!("#!/bin/sh\ncd \"$(dirname \"$0\")\" && {build}\n"),
        )?;
        self.add(folder.join("run"), script.replace("PROGRAM", &run))
    }

    fn submission(&mut self, kind: &str, name: &str, program: &Program) -> Result<(), Stop> {
        let Some(source) = program.as_source() else {
            self.notes
                .add(format!("`{name}` is no source file, so it is not among the submissions"));
            return Ok(());
        };
        let bytes = fs::read(&source.files[0])?;
        let has_company = needs(&String::from_utf8_lossy(&bytes))
            .iter()
            .any(|it| source.files[0].with_file_name(it).is_file());
        let path = Path::new("submissions").join(kind).join(plain_name(name));
        if has_company || source.files.len() > 1 {
            self.copy(&path.with_extension(""), source)
        } else {
            self.add(path, bytes)
        }
    }
}

/// The files that a source would take from its own folder, were they there.
fn needs(text: &str) -> Vec<String> {
    let needed = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["#include", header, ..] => {
            Some(header.strip_prefix('"')?.trim_end_matches('"').to_owned())
        }
        ["import" | "from", module, ..] => Some(format!("{}.py", module.trim_end_matches(','))),
        _ => None,
    };
    text.lines().filter_map(needed).collect()
}
