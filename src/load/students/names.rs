//! Whose an entry of a class is, by its name.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::load::source_copy::regex;

/// `Ann Lee_101_assignsubmission_file`, as a folder or before a file's name. A team may have no id.
static MOODLE: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^(.+?)(?:_(\d+))?_assignsubmission_[a-z]+_?(.*)$"));
/// `leeann_LATE_101_5001_main.py`, where 5001 is the file's own number.
static CANVAS: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"^(?:(.+?)_)??(LATE_|late_)?(\d+|anon_[A-Za-z0-9]{5})_(?:\d+_(.+)|((?:text|link)\.html))$",
    )
});
/// Canvas puts this on the name of a file that is handed in again.
static RESUBMISSION: LazyLock<Regex> = LazyLock::new(|| regex(r"-\d+(\.[A-Za-z0-9+]+)$"));

/// What a learning platform has written into a name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Label {
    pub(super) name: String,
    pub(super) id: Option<String>,
    pub(super) is_late: bool,
    /// What the student called it. A folder that the platform made has no such name.
    pub(super) file: String,
}

fn of_moodle(entry: &str) -> Option<Label> {
    let parts = MOODLE.captures(entry)?;
    let file =
        if parts[3].starts_with('.') { format!("main{}", &parts[3]) } else { parts[3].to_owned() };
    let id = parts.get(2).map(|it| it.as_str().to_owned());
    Some(Label { name: parts[1].to_owned(), id, is_late: false, file })
}

fn of_canvas(entry: &str) -> Option<Label> {
    let parts = CANVAS.captures(entry)?;
    let id = &parts[3];
    let name = parts.get(1).map(|it| it.as_str()).or(id.starts_with("anon").then_some(id))?;
    let (file, is_late) =
        (parts.get(4).or(parts.get(5))?.as_str().to_owned(), parts.get(2).is_some());
    Some(Label { name: name.to_owned(), id: Some(id.to_owned()), is_late, file })
}

pub(super) fn is_moodles(entry: &str) -> bool {
    // A Mac writes a file that starts so beside each real one.
    !entry.starts_with("._") && MOODLE.is_match(entry)
}

/// For the entries of one folder, each with whether it is a folder.
pub(super) fn labels(entries: &[(&str, bool)]) -> Vec<Option<Label>> {
    let mut canvas = Vec::from_iter(
        entries.iter().map(|&(name, is_folder)| of_canvas(name).filter(|_| !is_folder)),
    );
    let original = |it: &Label| (it.id.clone(), RESUBMISSION.replace(&it.file, "$1").into_owned());
    let mut counts = HashMap::<_, usize>::new();
    canvas.iter().flatten().for_each(|it| *counts.entry(original(it)).or_default() += 1);
    // `part-1.py` and `part-2.py` are the student's own names.
    for label in canvas.iter_mut().flatten().filter(|it| counts[&original(it)] == 1) {
        label.file = original(label).1;
    }
    entries.iter().zip(canvas).map(|(entry, canvas)| of_moodle(entry.0).or(canvas)).collect()
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn each_platforms_spellings_give_a_name_an_id_and_a_file() {
        for (entry, right) in [
            ("Ann Lee_101_assignsubmission_file", "Ann Lee|101|"),
            ("Zoë O'Neil-Ruiz_7_assignsubmission_file_", "Zoë O'Neil-Ruiz|7|"),
            ("Ann Lee_101_assignsubmission_onlinetext", "Ann Lee|101|"),
            ("Ann Lee_101_assignsubmission_file_my_sum-1.py", "Ann Lee|101|my_sum-1.py"),
            ("Team 4_12_assignsubmission_file", "Team 4|12|"),
            ("Default group_assignsubmission_file", "Default group||"),
            ("leeann_101_5001_main.py", "leeann|101|main.py"),
            ("leeann_101_5001_hw_1_2_sum.py", "leeann|101|hw_1_2_sum.py"),
            ("lee_ann_LATE_101_5001_Util-2.java", "lee_ann|101|Util.java|late"),
            ("leeann_101_text.html", "leeann|101|text.html"),
            ("anon_aB3dE_5001_main.py", "anon_aB3dE|anon_aB3dE|main.py"),
            ("LATE_anon_aB3dE_5001_main.py", "anon_aB3dE|anon_aB3dE|main.py|late"),
        ] {
            let Label { name, id, is_late, file } = labels(&[(entry, false)]).remove(0).unwrap();
            let late = if is_late { "|late" } else { "" };
            assert_eq!(format!("{name}|{}|{file}{late}", id.unwrap_or_default()), right);
        }
    }

    #[test]
    fn other_names_have_no_label() {
        assert_eq!(
            labels(&[("ann_1.py", false), ("1_2_a.py", false), ("a_1_2_b", true)]),
            [None, None, None]
        );
    }

    #[test]
    fn two_files_never_get_one_name() {
        let labels = labels(&[("cy_3_5_part-1.py", false), ("cy_3_6_part-2.py", false)]);
        assert_eq!(
            Vec::from_iter(labels.iter().flatten().map(|it| &it.file)),
            ["part-1.py", "part-2.py"]
        );
    }
}
