//! Wording for messages: untrusted text made safe and short enough for a terminal.

/// `text` with control characters, unusual spaces and invisible marks escaped.
pub(crate) fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let is_invisible_mark = matches!(
            character,
            '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' | '\u{FEFF}'
        );
        let is_odd_space = character.is_whitespace() && character != ' ';
        if character.is_control() || is_odd_space || is_invisible_mark {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// A path as text. Bytes that are not UTF-8 are spelled out, so that two paths never look alike.
#[cfg(feature = "cli")]
pub(crate) fn path_text(path: &std::path::Path) -> String {
    let chunks = path.as_os_str().as_encoded_bytes().utf8_chunks();
    chunks.map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
}

#[cfg(feature = "cli")]
pub(crate) fn visible_path(path: &std::path::Path) -> String {
    visible(&path_text(path))
}

/// One token in backticks, escaped and cut to a readable length.
pub(crate) fn quoted(token: &str) -> String {
    const MOST_CHARS: usize = 32;
    format!("`{}`", cut(token, MOST_CHARS))
}

/// The first `most_chars` characters, escaped, and a mark if there are more.
pub(crate) fn cut(text: &str, most_chars: usize) -> String {
    match text.char_indices().nth(most_chars) {
        Some((end, _)) => format!("{}…", visible(&text[..end])),
        None => visible(text),
    }
}

/// The last `most_chars` characters, escaped, and a mark if there are more.
pub(crate) fn cut_start(text: &str, most_chars: usize) -> String {
    match text.char_indices().nth_back(most_chars) {
        Some((start, lost)) => format!("…{}", visible(&text[start + lost.len_utf8()..])),
        None => visible(text),
    }
}

/// "1 field", "2 fields".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
