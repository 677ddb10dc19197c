//! Java and Kotlin.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::{Builder, Built, Compilation, message, text_of};
use crate::program::cache::{BuildKey, CachedBuild, Dependency};
use crate::program::launch::{Launch, Limits, ServerKind};
use crate::program::paths::{folder_of, matching};
use crate::program::tool::{self, Toolchain, os_words};
use crate::program::{RunError, environment};

/// What the JVM itself may take, beside the heap.
const RUNTIME_BYTES: u64 = 128 << 20;

const SERVER: &str = "TwincheckServer";
/// Classes that live for one small case gain nothing from the optimizing compiler, which takes a core.
const QUICK_COMPILER_ONLY: &str = "-XX:TieredStopAtLevel=1";

const SETTINGS: [&str; 11] = [
    "-XX:+UseSerialGC",
    // An array must fit in the old generation, which is otherwise only two thirds of the heap.
    "-XX:NewRatio=7",
    "-XX:-UsePerfData",
    "-XX:+DisplayVMOutputToStderr",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    // That is the scratch folder.
    "-Djava.io.tmpdir=.",
    "-DONLINE_JUDGE=true",
];

/// Without the second flag, the JVM takes gigabytes to report that a large stack ran out.
pub(in crate::program) fn stack_flags(limits: Limits) -> Vec<OsString> {
    os_words![format!("-Xss{}k", limits.stack.min(1 << 30) >> 10), "-XX:StackReservedPages=0"]
}

/// What a JVM starts: a class on a class path, or an archive.
enum Entry {
    Class { class_path: Vec<PathBuf>, name: String },
    Jar(PathBuf),
}

fn joined(class_path: &[PathBuf]) -> Result<OsString, RunError> {
    std::env::join_paths(class_path)
        .map_err(|error| RunError::System(format!("CLASSPATH: {error}")))
}

/// As on judges, the memory limit is the heap's. Garbage fills that, and is no fault of the program's.
fn built(
    builder: &mut Builder<'_>,
    java: &Toolchain,
    build: CachedBuild,
    entry: Entry,
) -> Result<Built, RunError> {
    let limits = builder.order.limits;
    let heap =
        ["-Xms", "-Xmx"].map(|flag| format!("{flag}{}k", limits.memory.max(16 << 20) >> 10).into());
    let jvm = [
        java.command.clone(),
        stack_flags(limits),
        heap.into(),
        SETTINGS.map(OsString::from).into(),
    ]
    .concat();
    let (start, mut class_path, main): (_, _, OsString) = match entry {
        Entry::Class { class_path, name } => {
            (os_words!["-cp", joined(&class_path)?, name], class_path, name.into())
        }
        Entry::Jar(jar) => (os_words!["-jar", jar], vec![jar.clone()], jar.into()),
    };
    let plain = builder.launch([jvm.clone(), start].concat(), Some(&build));
    let mut quick = None;
    if let Some(server) = server(builder, java) {
        builder.isolation.allow_own([server.folder.clone()]);
        class_path.insert(0, server.folder);
        let command =
            [jvm, os_words![QUICK_COMPILER_ONLY, "-cp", joined(&class_path)?, SERVER, main]]
                .concat();
        quick = Some(
            Launch { server: Some(ServerKind::Jvm), ..builder.launch(command, Some(&build)) }
                .into(),
        );
    }
    Ok(Built { quick, cached: Some(build), runtime_bytes: RUNTIME_BYTES, ..Built::new(plain) })
}

/// The classes that run a program many times in one JVM, where that has a compiler beside it.
fn server(builder: &Builder<'_>, java: &Toolchain) -> Option<CachedBuild> {
    let text = include_str!("../unix/TwincheckServer.java");
    let javac = Some(java.real.with_file_name("javac"))
        .filter(|it| cfg!(target_os = "linux") && it.is_file())?;
    let mut key = BuildKey::default();
    key.add(format!("{javac:?} {} {text}", java.stamp()));
    let build = builder.cached_under(&key, &[], |compilation| {
        let (source, work) =
            (compilation.work.join(SERVER).with_extension("java"), &compilation.work);
        fs::write(&source, text)?;
        let command =
            os_words![javac, "-proc:none", "-J-XX:-UsePerfData", "-cp", work, "-d", work, source];
        compilation.run(&[&command])?;
        Ok(Vec::new())
    });
    build.ok()
}

pub(super) fn build_kotlin(builder: &mut Builder<'_>) -> Result<Built, RunError> {
    let (compiler, java) = (builder.use_languages_tool()?.command, builder.use_tool(&tool::JAVA)?);
    // The compiler is a script, which runs on this.
    builder.isolation.set("JAVA_HOME", java.real.ancestors().nth(2).unwrap_or(&java.real));
    let build = builder.cached(|compilation| {
        let (files, temporary) =
            (&builder.order.source.files, tempfile::tempdir_in(&compilation.work)?);
        // It lists the folder of each source, which it may not be allowed to.
        let copies: Vec<PathBuf> =
            (0..files.len()).map(|it| temporary.path().join(format!("{it}/Main{it}.kt"))).collect();
        for (file, copy) in files.iter().zip(&copies) {
            fs::create_dir(folder_of(copy))?;
            fs::write(copy, text_of(file)?)?;
        }
        let mut temporary_flag = OsString::from("-J-Djava.io.tmpdir=");
        temporary_flag.push(temporary.path());
        let arguments = os_words![temporary_flag, "-d", compilation.work.join("program.jar")];
        let sources: Vec<OsString> = copies.iter().map(OsString::from).collect();
        let with_names = |error| {
            copies
                .iter()
                .zip(files)
                .fold(error, |it, (copy, file)| message::about_original(it, copy, file))
        };
        compilation.run(&[&compiler, &builder.flags, &arguments, &sources]).map_err(with_names)?;
        Ok(Vec::new())
    })?;
    let entry = Entry::Jar(build.folder.join("program.jar"));
    built(builder, &java, build, entry)
}

pub(super) fn build_java(builder: &mut Builder<'_>) -> Result<Built, RunError> {
    let javac = builder.use_languages_tool()?;
    let (java, compiler) = (builder.use_toolchain(tool::JAVA.find_beside(&javac)?), javac.command);
    let libraries = environment::search_path("CLASSPATH");
    let class_path = |build: &Path| [&[build.join("classes")], &libraries[..]].concat();
    let build = builder.cached(|compilation| {
        let (classes, work) = (compilation.work.join("classes"), &compilation.work);
        fs::create_dir(&classes)?;
        let arguments = os_words!["-cp", joined(&class_path(work))?, "-d", classes];
        let public_class = compile_java(
            builder,
            compilation,
            &[&compiler[..], &arguments, &builder.flags].concat(),
        )?;
        let names: Vec<PathBuf> = matching(&classes, "**/*.class")
            .iter()
            .flat_map(|it| it.strip_prefix(&classes))
            .map(Path::to_owned)
            .collect();
        fs::write(work.join("main"), main_class(builder, &classes, &names, &public_class)?)?;

        // Each class is from the source itself, or from a file of its name in one of these.
        let folders =
            libraries.iter().cloned().chain(builder.has_own_folder().then(|| source_root(builder)));
        let sources = folders.flat_map(|folder| {
            names.iter().map(move |name| folder.join(name).with_extension("java"))
        });
        Ok(sources.chain(environment::libraries(&builder.flags)).map(Dependency::file).collect())
    })?;
    let name = fs::read_to_string(build.folder.join("main"))?;
    let entry = Entry::Class { class_path: class_path(&build.folder), name };
    built(builder, &java, build, entry)
}

/// Compiles a copy that is named after its public class, as a judge does, and returns that name.
fn compile_java(
    builder: &Builder<'_>,
    compilation: &Compilation,
    command: &[OsString],
) -> Result<String, RunError> {
    // Copies, since the compiler takes only UTF-8 with no byte order mark.
    let (helpers, folder) =
        (&builder.order.source.files[1..], tempfile::tempdir_in(&compilation.work)?);
    let mut others = Vec::<OsString>::new();
    for (number, file) in helpers.iter().enumerate() {
        let copy =
            folder.path().join(number.to_string()).join(file.file_name().unwrap_or_default());
        fs::create_dir(folder_of(&copy))?;
        fs::write(&copy, text_of(file)?)?;
        others.push(copy.into());
    }
    // This guess is most often right, and the compiler corrects one that is not.
    let mut name = identifier_after(&builder.text, "public class ").unwrap_or("Main").to_owned();
    let is_module = source_root(builder).join("module-info.java").exists();
    let (mut is_renamed, mut source_path) = (false, Vec::new());
    loop {
        let copy = compilation.work.join(format!("{name}.java"));
        fs::write(&copy, &builder.text)?;
        let compiled = compilation.run(&[command, &source_path, &[copy.clone().into()], &others]);
        fs::remove_file(&copy)?;
        let Err(RunError::Compile(said)) = compiled else { return compiled.map(|_| name) };
        match identifier_after(&said, "should be declared in a file named ") {
            Some(right) if !is_renamed => (name, is_renamed) = (right.to_owned(), true),
            // The files beside it come in only if it needs them, so none can hide a standard class.
            _ if source_path.is_empty() && builder.has_own_folder() && !is_module => {
                source_path = os_words!["-sourcepath", source_root(builder)]
            }
            _ => {
                let error =
                    message::about_original(RunError::Compile(said), &copy, builder.main_file());
                let copies = others.iter().zip(helpers);
                return Err(copies.fold(error, |it, (copy, file)| {
                    message::about_original(it, copy.as_ref(), file)
                }));
            }
        }
    }
}

fn identifier_after<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    let rest = text.split_once(words)?.1.trim_start();
    rest.split(|c: char| !c.is_alphanumeric() && !"_$".contains(c))
        .next()
        .filter(|it| !it.is_empty())
}

/// The folder that a source's package starts from.
fn source_root(builder: &Builder<'_>) -> PathBuf {
    let package = builder
        .text
        .lines()
        .find_map(|line| line.trim().strip_prefix("package ")?.split(';').next());
    let (package, folder) = (
        PathBuf::from_iter(package.iter().flat_map(|it| it.trim().split('.'))),
        folder_of(builder.main_file()),
    );
    let depth = if folder.ends_with(&package) { package.components().count() } else { 0 };
    folder.ancestors().nth(depth).unwrap_or(&folder).to_owned()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum MainForm {
    /// `static void main(String[])`.
    Classic,
    /// With no `static`, or no parameter, which only Java 25 starts.
    Short,
}

fn main_form(class: &Path) -> Option<MainForm> {
    let bytes = fs::read(class).ok()?;
    let methods = cafebabe::parse_class(&bytes).ok()?.methods;
    let forms = methods.iter().filter(|it| it.name == "main").filter_map(|it| {
        match (
            it.descriptor.to_string().as_str(),
            it.access_flags.contains(cafebabe::MethodAccessFlags::STATIC),
        ) {
            ("([Ljava/lang/String;)V", true) => Some(MainForm::Classic),
            ("([Ljava/lang/String;)V" | "()V", _) => Some(MainForm::Short),
            _ => None,
        }
    });
    forms.min()
}

/// Of the classes with a `main`: the public one, `Main`, the file's namesake, or the first in the text.
fn main_class(
    builder: &Builder<'_>,
    classes: &Path,
    names: &[PathBuf],
    public_class: &str,
) -> Result<String, RunError> {
    let rank = |name: &&PathBuf| {
        let class = name.file_stem().unwrap_or_default();
        let usual = [
            public_class.as_ref(),
            "Main".as_ref(),
            builder.main_file().file_stem().unwrap_or_default(),
        ];
        let place = builder.text.find(&format!("class {}", class.display()));
        (
            usual.iter().position(|&it| it == class).unwrap_or(usual.len()),
            place.unwrap_or(usize::MAX),
        )
    };
    let forms = names.iter().filter_map(|name| Some((main_form(&classes.join(name))?, name)));
    let main = forms.min_by_key(|(form, name)| (*form, rank(name))).map(|it| it.1);
    let main = main.ok_or_else(|| RunError::Compile("no class has a method `main`".to_owned()))?;
    Ok(main.with_extension("").to_string_lossy().replace(['/', '\\'], "."))
}
