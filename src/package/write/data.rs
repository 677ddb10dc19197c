//! A package's tests, in a group for each subtask.

use super::PackageWriter;
use crate::package::Version;
use crate::problem::Stop;
use crate::suite::{Kind, Test};

/// As a YAML value, in the version's own spelling.
fn arguments(words: &[String], version: Version) -> String {
    match version {
        Version::Legacy => serde_json::json!(words.join(" ")),
        Version::Current => serde_json::json!(words),
    }
    .to_string()
}

impl PackageWriter<'_> {
    /// Its folders under `data`. A sample counts toward the subtasks that it belongs to, as any test does.
    fn folders_of(&self, test: &Test) -> Vec<String> {
        let (subtasks, is_sample) = (self.loaded.subtasks(), test.kind == Kind::Sample);
        let groups = subtasks
            .iter()
            .zip(1..)
            .filter(|it| it.0.has(&test.input))
            .map(|(it, number)| self.group_folder(number, &it.name));
        let plain =
            if is_sample { Some("sample") } else { subtasks.is_empty().then_some("secret") };
        plain.map(str::to_owned).into_iter().chain(groups).collect()
    }

    /// Judges take groups in the order of their names.
    fn group_folder(&self, number: usize, name: &str) -> String {
        format!(
            "secret/{number:0digits$}-{name}",
            digits = self.loaded.subtasks().len().to_string().len()
        )
    }

    pub(super) fn add_test(&mut self, name: &str, test: &Test, dialogue: Option<&str>) {
        for folder in self.folders_of(test) {
            self.files.add(format!("data/{folder}/{name}.in"), &test.input);
            self.files.add(format!("data/{folder}/{name}.ans"), &*test.answer);
        }
        if let Some(dialogue) = dialogue {
            let lines = dialogue.lines().map(|line| line.replacen(' ', "", 1) + "\n");
            self.files.add(format!("data/sample/{name}.interaction"), String::from_iter(lines));
            // In this format, a sample with a dialogue says what contestants may download.
            if self.version == Version::Current {
                self.files.add(format!("data/sample/{name}.in.download"), &test.input);
                self.files.add(format!("data/sample/{name}.ans.download"), &*test.answer);
            }
        }
    }

    /// What another package's input validators were given, if all its tests gave them the same.
    fn input_arguments(&self) -> Result<Vec<String>, Stop> {
        let Some(tests) =
            self.package.map(|it| &it.tests).filter(|_| self.loaded.subtasks().is_empty())
        else {
            return Ok(Vec::new());
        };
        let words = tests
            .input_arguments()
            .and_then(|it| it.for_all())
            .filter(|_| tests.points.is_empty() && tests.are_alike(|it| &it.output));
        words.ok_or_else(|| {
            Stop::Broken("the package's groups have points or arguments of their own, which new tests would lose; give it a .twin file with a `subtask` for each".to_owned())
        })
    }

    /// `output_flags` are those that problem.yaml has no place for.
    pub(super) fn add_groups(
        &mut self,
        output_flags: &[String],
        has_samples: bool,
    ) -> Result<(), Stop> {
        let (version, subtasks) = (self.version, self.loaded.subtasks());
        let (file, input_key) = match version {
            Version::Legacy => ("testdata.yaml", "input_validator_flags"),
            Version::Current => ("test_group.yaml", "input_validator_args"),
        };
        let line = |key: &str, words: &[String]| {
            if words.is_empty() {
                String::new()
            } else {
                format!("{key}: {}\n", arguments(words, version))
            }
        };
        let output = line("output_validator_args", output_flags);
        let common = line(input_key, &self.input_arguments()?) + &output;
        let total: u32 = subtasks.iter().map(|it| it.points).sum();
        let mut groups = match (version, subtasks.is_empty()) {
            // A submission's verdict is then its worst, which is what its folder goes by.
            (Version::Legacy, true) => {
                vec![(String::new(), format!("on_reject: continue\n{common}"))]
            }
            (Version::Legacy, false) => vec![
                (
                    String::new(),
                    format!("on_reject: continue\nrange: 0 {total}\ngrader_flags: ignore_sample\n"),
                ),
                (
                    "sample/".to_owned(),
                    "accept_score: 0\nrange: 0 0\ngrader_flags: sum\n".to_owned(),
                ),
                ("secret/".to_owned(), "grader_flags: sum accept_if_any_accepted\n".to_owned()),
            ],
            (Version::Current, true) => {
                vec![("sample/".to_owned(), common.clone()), ("secret/".to_owned(), common)]
            }
            (Version::Current, false) => vec![
                ("sample/".to_owned(), common),
                ("secret/".to_owned(), format!("max_score: {total}\n")),
            ],
        };
        for (subtask, number) in subtasks.iter().zip(1..) {
            let scoring = match (version, subtask.points) {
                (Version::Legacy, points) => {
                    format!("accept_score: {points}\nrange: 0 {points}\ngrader_flags: min\n")
                }
                (Version::Current, points) => format!("max_score: {points}\n"),
            };
            let input = line(input_key, std::slice::from_ref(&subtask.name));
            groups
                .push((self.group_folder(number, &subtask.name) + "/", scoring + &input + &output));
        }
        for (folder, text) in
            groups.into_iter().filter(|it| !it.1.is_empty() && (has_samples || it.0 != "sample/"))
        {
            self.files.add(format!("data/{folder}{file}"), text);
        }
        Ok(())
    }
}
