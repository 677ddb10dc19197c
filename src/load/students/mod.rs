//! From a class's folder or zip to one program for each student.
//!
//! A student is one entry, or the entries that a learning platform has given one name. What lies on
//! the disk as it must is run in place, and anything else from a copy in the cache.

mod download;
mod entry_points;
mod hand_in;
mod names;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

pub(crate) use download::is_class;
use download::{Download, Entry, stem_of};
use entry_points::Sources;
use hand_in::{HandIn, Refusal, archive_stem, is_code, link_refusal};
use names::{Label, is_moodles};

use super::Notes;
use crate::input::{path_text, quoted, visible_path};
use crate::problem::Stop;
use crate::program::{Language, Limits, Program, Source, interrupt, keep_files};

/// What lies among solutions, and is nobody's attempt at one.
const DATA_EXTENSIONS: &str = "txt md in out ans csv json yaml twin h hpp o class pyc exe html log";
/// So many files are named in a message.
const MOST_NAMED: usize = 4;

#[derive(Clone, Default)]
pub(crate) struct Student {
    pub(crate) name: String,
    pub(crate) id: Option<String>,
    /// Their entry in the class.
    pub(crate) place: PathBuf,
    /// The folder that their files are in, and whether all of it is theirs.
    pub(crate) root: PathBuf,
    pub(crate) owns_root: bool,
    /// Their sources and headers, from `root`. The one that starts comes first.
    pub(crate) files: Vec<PathBuf>,
    /// It is only a source file, and its name may be no person's.
    pub(crate) is_one_source: bool,
    pub(crate) has_other_programs: bool,
    /// For the teacher.
    pub(crate) notes: Vec<String>,
}

#[derive(Clone, Copy)]
pub(crate) struct StudentSearch<'a> {
    /// Each entry is surely one person's. Otherwise a folder may also hold data, or several programs.
    pub(crate) is_roster: bool,
    /// The problem's name, which a student's program may have too.
    pub(crate) problem: &'a str,
    pub(crate) limits: Limits,
    pub(crate) notes: &'a Notes,
}

struct Finder<'a> {
    search: StudentSearch<'a>,
    download: Download,
    found: Vec<(Program, Student)>,
}

impl Student {
    pub(crate) fn of_file(path: &Path) -> Self {
        let file = PathBuf::from(path.file_name().unwrap_or_default());
        Self {
            name: stem_of(path),
            place: path.to_owned(),
            root: path.parent().unwrap_or(path).to_owned(),
            files: Vec::from_iter(is_code(path).then_some(file)),
            is_one_source: true,
            ..Self::default()
        }
    }
}

impl StudentSearch<'_> {
    pub(crate) fn find(self, class: &Path) -> Result<Vec<(Program, Student)>, Stop> {
        let search = Self { is_roster: self.is_roster || !class.is_dir(), ..self };
        let mut finder = Finder { search, download: Download::open(class)?, found: Vec::new() };
        let name = class.file_name().unwrap_or_default().to_string_lossy().into_owned();
        match names::labels(&[(&name, true)]).remove(0).filter(|_| class.is_dir()) {
            Some(label) => {
                finder.add(&[(&Entry { path: PathBuf::new(), name, is_folder: true }, Some(label))])
            }
            None => finder.add_all_in(Path::new(""))?,
        }
        // The folder that was named is then one person's, with their headers and data.
        if let ([(_, only)], false) = (&mut finder.found[..], search.is_roster) {
            only.owns_root = true;
        }
        Ok(finder.found)
    }
}

/// The program that starts at `main`, with the helpers that it has in `folder`.
pub(crate) fn with_helpers(main: &Path, folder: &Path) -> Option<Source> {
    let (mut hand_in, whole) =
        (HandIn::default(), Entry { path: PathBuf::new(), name: String::new(), is_folder: true });
    Download::open(folder).ok()?.add_to(&mut hand_in, &whole, Path::new("")).ok()?;
    Some(Sources::of(&hand_in).program(main.strip_prefix(folder).ok()?)?.within(folder))
}

fn listed<'a>(paths: impl IntoIterator<Item = &'a Path>) -> String {
    let mut names =
        Vec::from_iter(paths.into_iter().take(MOST_NAMED + 1).map(|it| quoted(&path_text(it))));
    names.iter_mut().skip(MOST_NAMED).for_each(|it| *it = "…".to_owned());
    names.join(", ")
}

fn is_data(path: &Path) -> bool {
    path.extension()
        .is_none_or(|own| DATA_EXTENSIONS.split(' ').any(|it| own.eq_ignore_ascii_case(it)))
}

fn labels_of(entries: &[Entry]) -> Vec<Option<Label>> {
    names::labels(&Vec::from_iter(entries.iter().map(|it| (&*it.name, it.is_folder))))
}

/// Those with one label together, and each other one alone.
fn by_student(entries: &[Entry], labels: Vec<Option<Label>>) -> Vec<Vec<(&Entry, Option<Label>)>> {
    let (mut students, mut positions) = (Vec::<Vec<_>>::new(), HashMap::new());
    for (entry, label) in entries.iter().zip(labels) {
        let known = label
            .as_ref()
            .map(|it| *positions.entry((it.name.clone(), it.id.clone())).or_insert(students.len()));
        match known.and_then(|at| students.get_mut(at)) {
            Some(parts) => parts.push((entry, label)),
            None => students.push(vec![(entry, label)]),
        }
    }
    students
}

impl Finder<'_> {
    fn add_all_in(&mut self, folder: &Path) -> Result<(), Stop> {
        let mut entries = self.download.entries(folder)?;
        let is_readme =
            |it: &mut Entry| it.name.to_lowercase().starts_with("readme") && !is_code(&it.path);
        entries.extract_if(.., is_readme).for_each(|it| self.skip(&it));
        let attempts =
            HashSet::<_>::from_iter(entries.iter().filter(|it| it.is_attempt()).map(Entry::stem));
        let folders =
            HashSet::<_>::from_iter(entries.iter().filter(|it| it.is_folder).map(Entry::stem));
        // `ann.pdf` beside `ann.py`, or `ann.zip` beside the folder that it gave.
        let is_extra = |it: &mut Entry| match archive_stem(&it.path) {
            _ if it.is_folder || is_moodles(&it.name) => false,
            Some(stem) => folders.contains(stem),
            None => !it.is_attempt() && attempts.contains(&it.stem()),
        };
        entries.extract_if(.., is_extra).for_each(|it| self.skip(&it));

        let mut students = by_student(&entries, labels_of(&entries));
        // `lab_3_1001_ann.py` and `lab_3_1002_bob.py` only look like Canvas's.
        if let [only] = &students[..]
            && only.len() > 1
            && !is_moodles(&only[0].0.name)
            && self.hand_in(only).is_ok_and(|it| Sources::of(&it).are_of_several())
        {
            students = by_student(&entries, vec![None; entries.len()]);
        }
        let is_platforms = students.iter().any(|it| it[0].1.is_some());
        let is_alone = entries.iter().filter(|it| it.is_attempt()).count() == 1;
        for parts in &students {
            match parts[0] {
                _ if interrupt::is_requested() => return Err(Stop::Interrupted),
                (entry, None) if entry.is_folder && self.holds_students(entry, is_alone) => {
                    self.add_all_in(&entry.path)?
                }
                (entry, None) if is_platforms && !entry.is_attempt() && is_data(&entry.path) => {
                    self.skip(entry)
                }
                _ => self.add(parts),
            }
        }
        Ok(())
    }

    fn skip(&self, entry: &Entry) {
        let place = visible_path(&self.download.place(&entry.path));
        self.search
            .notes
            .add(format!("skipped {place}, which is no source file in a known language"));
    }

    /// Whether a folder is a course's or a group's, and not one person's.
    fn holds_students(&mut self, folder: &Entry, is_alone: bool) -> bool {
        // A student's own `hw_1_2_sum.py` looks like one of Canvas's.
        let inside = self.download.entries(&folder.path).unwrap_or_default();
        let labelled =
            by_student(&inside, labels_of(&inside)).iter().filter(|it| it[0].1.is_some()).count();
        if labelled > usize::from(!is_alone) || inside.iter().any(|it| is_moodles(&it.name)) {
            return true;
        } else if !is_alone && self.search.is_roster {
            return false;
        }
        let Ok(hand_in) = self.hand_in(&[(folder, None)]) else { return is_alone };
        let sources = Sources::of(&hand_in);
        match sources.entry_points() {
            _ if self.search.is_roster => sources.are_of_several(),
            starts => starts.len() > 1 && starts.iter().all(|it| it.iter().count() > 1),
        }
    }

    fn hand_in(&mut self, parts: &[(&Entry, Option<Label>)]) -> Result<HandIn, Refusal> {
        let mut hand_in = HandIn::default();
        for (entry, label) in parts {
            let name = match label {
                Some(label) => Path::new(&label.file),
                None if entry.is_folder => Path::new(""),
                None => entry.path.file_name().unwrap_or_default().as_ref(),
            };
            self.download.add_to(&mut hand_in, entry, name)?;
        }
        Ok(hand_in)
    }

    /// Adds the student whose entries these are.
    fn add(&mut self, parts: &[(&Entry, Option<Label>)]) {
        let (entry, label) = &parts[0];
        let place = self.download.place(&entry.path);
        let mut student =
            Student { files: Vec::new(), is_one_source: false, ..Student::of_file(&place) };
        if entry.is_folder {
            (student.name, student.root, student.owns_root) =
                (entry.name.clone(), place.clone(), true);
        }
        if let Some(Label { name, id, is_late, .. }) = label.clone() {
            (student.name, student.id, student.notes) =
                (name, id, Vec::from_iter(is_late.then(|| "late".to_owned())));
        }
        let is_one_person =
            self.search.is_roster || label.is_some() || archive_stem(&place).is_some();
        let hand_in = self.hand_in(parts);
        let is_no_attempt = match &hand_in {
            Ok(files) => files.paths().next().is_some() && files.paths().all(is_data),
            Err(_) => place.is_symlink(),
        };
        if is_no_attempt && !is_one_person {
            return self.skip(entry);
        }
        let hand_in =
            if is_one_person && place.is_symlink() { Err(link_refusal(&place)) } else { hand_in };
        if let Err(why) =
            hand_in.and_then(|it| self.add_programs(it, student.clone(), is_one_person))
        {
            self.found
                .push((Program::missing(path_text(&place), why, self.search.limits), student));
        }
    }

    fn add_programs(
        &mut self,
        mut hand_in: HandIn,
        mut student: Student,
        is_one_person: bool,
    ) -> Result<(), Refusal> {
        hand_in.open_archives()?;
        if is_one_person {
            hand_in.decode_sources();
        }
        let sources = Sources::of(&hand_in);
        let mains = if is_one_person {
            sources.likeliest(self.search.problem)
        } else {
            sources.entry_points()
        };
        match mains[..] {
            [] if hand_in.paths().next().is_none() => {
                return Err("nothing was handed in".to_owned());
            }
            [] => {
                let files = listed(hand_in.paths());
                return Err(format!(
                    "no file is a source in {}, or a zip or tar archive: {files}",
                    Language::NAMES
                ));
            }
            [_, _, ..] if is_one_person && !sources.are_blank() => {
                return Err(format!(
                    "it has several programs, and none is the only one named main: {}",
                    listed(mains)
                ));
            }
            _ if is_one_person && sources.are_blank() => {
                return Err(format!("{} is empty", listed([mains[0]])));
            }
            _ => {}
        }
        let others = sources.passed_over(&mains);
        student.has_other_programs = !others.is_empty();
        student
            .notes
            .extend((!others.is_empty()).then(|| format!("did not start {}", listed(others))));
        if mains.len() > 1 {
            let shown = visible_path(&student.place);
            self.search.notes.add(format!("the programs in {shown} are taken for one person's, and can read one another; name that folder to keep them apart"));
        }
        let programs = Vec::from_iter(mains.iter().flat_map(|it| sources.program(it)));
        student.files = hand_in.paths().filter(|it| is_code(it)).map(Path::to_owned).collect();
        let is_in_place = hand_in.lies_in(&student.root);
        student.is_one_source = programs.len() > 1 || (is_in_place && !student.owns_root);
        if !is_in_place {
            let copy = keep_files(&hand_in.into_bytes()?);
            (student.root, student.owns_root) =
                (copy.map_err(|_| "its files cannot be unpacked here")?, true);
        }
        let is_shared = programs.len() > 1;
        let mains = Vec::from_iter(programs.iter().map(|it| it.files[0].clone()));
        for mut source in programs {
            let (main, mut student) = (source.files[0].clone(), student.clone());
            // Where `main` stands in a header, one program looks like another's helper.
            source.files.retain(|it| *it == main || !mains.contains(it));
            student.files.retain(|it| !is_shared || source.files.contains(it));
            student.files.sort_by_key(|it| *it != main);
            if is_shared {
                student.name = path_text(&Path::new(&student.name).join(&main));
            }
            let name = path_text(&if is_in_place {
                student.root.join(main)
            } else {
                student.place.clone()
            });
            self.found.push((
                Program::source(name, source.within(&student.root), self.search.limits),
                student,
            ));
        }
        Ok(())
    }
}
