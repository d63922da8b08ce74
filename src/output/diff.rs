//! Unified diffs: exact in a pipe, and with the changed words highlighted on a terminal.

use super::{portable, printable, write_each};
use crate::vfs::FileChange;
use anstyle::{AnsiColor, Style};
use similar::{Algorithm, ChangeTag, TextDiff};
use std::fmt::Write as _;
use std::io::{self, Write};
use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DiffStyle {
    /// Byte for byte, for `git apply` and `patch`.
    Patch,
    /// For a terminal with color turned off.
    Plain,
    Colored,
}

pub(crate) fn write(changes: &[FileChange], diff_style: DiffStyle, out: &mut dyn Write) -> io::Result<()> {
    // Git starts a new file at a `---` line only after a hunk, so one empty file requires `diff --git` lines throughout.
    let uses_git_headers = changes.iter().any(|change| change.before.is_none() || change.after.is_none());
    write_each(changes, out, |change| {
        let git_header = if uses_git_headers { render_git_header(change) } else { String::new() };
        git_header + &render_change(change, diff_style)
    })
}

fn render_git_header(change: &FileChange) -> String {
    /// The abbreviated id of the empty blob, from which `patch` recognizes an empty file.
    const EMPTY_BLOB: &str = "e69de29";
    // Unlike `---` and `+++`, this line has no separator after a name, so one with a space is quoted.
    let [old_name, new_name] = ["a", "b"].map(|side| {
        let name = format_name(side, change.display_path());
        name.strip_suffix('\t').map(|name| format!("\"{name}\"")).unwrap_or(name)
    });
    let status = match (&change.before, &change.after) {
        (None, Some(after)) if after.text.is_empty() => format!("new file mode 100644\nindex 0000000..{EMPTY_BLOB}\n"),
        (None, _) => "new file mode 100644\n".into(),
        (Some(before), None) if before.text.is_empty() => {
            format!("deleted file mode 100644\nindex {EMPTY_BLOB}..0000000\n")
        }
        (_, None) => "deleted file mode 100644\n".into(),
        _ => String::new(),
    };
    format!("diff --git {old_name} {new_name}\n{status}")
}

pub(crate) fn render_change(change: &FileChange, diff_style: DiffStyle) -> String {
    let [before, after] = [&change.before, &change.after].map(|source| source.as_ref().map(|it| it.text.as_str()));
    render_file(change.display_path(), before, after, diff_style)
}

pub(crate) fn render(path: &Path, before: &str, after: &str, diff_style: DiffStyle) -> String {
    render_file(path, Some(before), Some(after), diff_style)
}

/// `before` is `None` for a created file, and `after` for a deleted one.
fn render_file(path: &Path, before: Option<&str>, after: Option<&str>, diff_style: DiffStyle) -> String {
    let [old_name, new_name] =
        [("a", before), ("b", after)].map(|(side, text)| text.map_or("/dev/null".into(), |_| format_name(side, path)));
    let [before, after] = [before, after].map(Option::unwrap_or_default);
    if before == after {
        return String::new();
    }
    // similar would also end a line at a lone carriage return, which git does not.
    let [old, new] = [before, after].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let diff = TextDiff::configure().algorithm(Algorithm::Myers).diff_slices(&old, &new);
    let paint = |style: Style| if diff_style == DiffStyle::Colored { style } else { Style::new() };
    let (bold, cyan) = (paint(Style::new().bold()), paint(AnsiColor::Cyan.on_default()));
    let mut text = format!("{bold}--- {old_name}{bold:#}\n{bold}+++ {new_name}{bold:#}\n");
    for hunk in diff.unified_diff().iter_hunks() {
        let _ = writeln!(text, "{cyan}{}{cyan:#}", hunk.header());
        for operation in hunk.ops() {
            if diff_style == DiffStyle::Colored {
                diff.iter_inline_changes(operation)
                    .for_each(|line| write_line(&mut text, line.tag(), line.values(), diff_style));
            } else {
                diff.iter_changes(operation)
                    .for_each(|line| write_line(&mut text, line.tag(), &[(false, line.value())], diff_style));
            }
        }
    }
    text
}

fn write_line(text: &mut String, tag: ChangeTag, pieces: &[(bool, &str)], diff_style: DiffStyle) {
    let (sign, style) = match tag {
        ChangeTag::Equal => (' ', Style::new()),
        ChangeTag::Delete => ('-', AnsiColor::Red.on_default()),
        ChangeTag::Insert => ('+', AnsiColor::Green.on_default()),
    };
    let style = if diff_style == DiffStyle::Colored { style } else { Style::new() };
    let _ = write!(text, "{style}{sign}{style:#}");
    for &(is_changed, piece) in pieces {
        let style = if is_changed { style.invert() } else { style };
        let _ = match diff_style {
            DiffStyle::Patch => text.write_str(piece.trim_suffix('\n')),
            _ => write!(text, "{style}{}{style:#}", printable(piece.trim_end_matches(['\r', '\n']))),
        };
    }
    text.push('\n');
    if !pieces.last().is_some_and(|(_, piece)| piece.ends_with('\n')) {
        text.push_str("\\ No newline at end of file\n");
    }
}

/// A name with a space ends in a tab, and one with control characters or invalid UTF-8 is quoted, as in git.
fn format_name(side: &str, path: &Path) -> String {
    let name = format!("{side}/{}", portable(path).trim_start_matches('/'));
    if path.to_str().is_some() && printable(&name) == name && !name.contains(['"', '\\', '\t']) {
        return if name.contains(' ') { name + "\t" } else { name };
    }
    let bytes = path.as_os_str().as_encoded_bytes().iter().skip_while(|byte| **byte == b'/');
    let escaped: String = bytes
        .map(|&byte| {
            if byte.is_ascii_graphic() && !b"\"\\".contains(&byte) {
                char::from(byte).into()
            } else {
                format!("\\{byte:03o}")
            }
        })
        .collect();
    format!("\"{side}/{escaped}\"")
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::text::Source;
    use std::process::{Command, Stdio};

    #[test]
    fn git_and_patch_apply_created_and_deleted_files() {
        let files = [
            ("empty created.tf", None, Some("")),
            ("modified.tf", Some("a = 1\n"), Some("a = 2\n")),
            ("empty-deleted.tf", Some(""), None),
            ("new directory/größe.tf", None, Some("a = 1\r\nb = 2")),
            ("deleted file.tf", Some("a = 1"), None),
            ("quote\".tf", None, Some("")),
            ("filled.tf", Some(""), Some("a = 1\n")),
            ("last.tf", None, Some("")),
        ];
        let changes = files.map(|(name, before, after)| {
            let [before, after] = [before, after].map(|text| text.map(|text| Source::new(name, text)));
            FileChange { path: name.into(), before, after }
        });
        for [program, argument] in [["git", "apply"], ["patch", "-p1"]] {
            let directory = tempfile::tempdir().unwrap();
            for (name, before, _) in files {
                before.inspect(|text| std::fs::write(directory.path().join(name), text).unwrap());
            }
            let mut command = Command::new(program);
            command.arg(argument).current_dir(&directory).env("GIT_DIR", ".git").env("GIT_CONFIG_GLOBAL", "/dev/null");
            let mut child =
                command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
            write(&changes, DiffStyle::Patch, &mut child.stdin.take().unwrap()).unwrap();
            let output = child.wait_with_output().unwrap();
            assert!(output.status.success(), "{output:?}");
            for (name, _, after) in files {
                assert_eq!(
                    std::fs::read_to_string(directory.path().join(name)).ok().as_deref(),
                    after,
                    "{program}: {name}"
                );
            }
        }
    }
}
