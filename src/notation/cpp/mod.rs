//! A description as a validator in one C++ file, which a judge can build with nothing else.
//!
//! It reads each field into a variable of its name, and then checks the rules one by one, as `read` and
//! `check` do. `library.cpp` has what it calls, and only the parts that it needs are written.

mod code;
mod layout;
mod rules;

use code::{Code, text};

use super::Format;

/// It starts a part of the library, and is followed by the name that the part defines.
const PART: &str = "\n//: ";

const MAIN: &str = r#"int main(int argc, char** argv) {
    std::ostringstream text;
    text << std::cin.rdbuf();
    in.text = text.str();
    try {
        validate();
        for (int at = 1; at < argc; at++) validate_subtask(argv[at]);
    } catch (const Invalid& invalid) {
        if (!in.is_at_end()) std::cerr << "line " << 1 + std::count(in.text.begin(), in.text.begin() + in.at, '\n') << ": ";
        std::cerr << invalid.why << "\n";
        return 43;
    }
    return 42;
}
"#;

/// `description` is the text of `format`, for the reader of the file.
pub(crate) fn cpp_validator(
    description: &str,
    format: &Format,
    subtasks: &[(&str, &Format)],
) -> String {
    let (mut functions, mut calls) = (function("validate", format), String::new());
    for (&(name, format), number) in subtasks.iter().zip(1..) {
        functions += &format!(
            "\n// The subtask {name}.\n{}",
            function(&format!("validate_subtask_{number}"), format)
        );
        calls += &format!("    if (name == {}) return validate_subtask_{number}();\n", text(name));
    }
    let main = match subtasks {
        [] => MAIN
            .replace("int argc, char** argv", "")
            .lines()
            .filter(|it| !it.contains("argc"))
            .map(|it| format!("{it}\n"))
            .collect(),
        _ => format!(
            "void validate_subtask(const string& name) {{\n    in.at = 0;\n{calls}    throw Invalid{{\"there is no subtask \" + name}};\n}}\n\n{MAIN}"
        ),
    };
    let quoted: String = description
        .trim_end()
        .lines()
        .map(|line| code::comment(&format!("    {line}")) + "\n")
        .collect();
    let usage = if subtasks.is_empty() {
        ""
    } else {
        "\n// With the name of a subtask as its argument, the input must belong to that too."
    };
    format!(
        "// An input validator in C++17, written by twincheck from this description:\n//\n{quoted}//\n\
         // It reads standard input, and exits with 42 if that is valid, and else with 43.{usage}\n\n\
         {}\n// ---- The problem ----\n\n{functions}\n{main}",
        library_for(&functions)
    )
}

fn function(name: &str, format: &Format) -> String {
    let mut code = Code::new(&format.model);
    code.block(&format!("void {name}()"), |code| {
        code.declare_fields();
        code.read_nodes(&format.model.layout);
        code.line("require(in.is_at_end(), \"the end of the input\");");
        code.check_rules();
    });
    code.into_text()
}

/// The common start, and the parts that the code uses. A part uses only those before it.
fn library_for(code: &str) -> String {
    let mut parts = include_str!("library.cpp").split(PART);
    let (start, mut needed) = (parts.next().unwrap_or_default(), String::new());
    for (name, part) in Vec::from_iter(parts.filter_map(|it| it.split_once('\n'))).into_iter().rev()
    {
        let uses = |text: &str| {
            let is_whole =
                |at: usize| !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
            let is_type = name.starts_with(char::is_uppercase);
            text.match_indices(name).any(|(at, _)| {
                is_whole(at) && (is_type || text[at + name.len()..].starts_with('('))
            })
        };
        if uses(code) || uses(&needed) {
            needed = format!("\n{part}{needed}");
        }
    }
    start.to_owned() + &needed
}
