//! Runs with codemods that no configuration can express.

use super::{Mode, Report, Request, Targets, run};
use crate::diagnostics::ErrorKind;
use crate::rules::{Codemod, Group};
use crate::settings::Flags;
use crate::syntax::Kind;
use crate::vfs::Vfs;
use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

fn preview(files: &[(&str, &str)], codemod: Codemod) -> Report {
    let directory = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::create_dir_all(directory.path().join(name).parent().unwrap()).unwrap();
        fs::write(directory.path().join(name), text).unwrap();
    }
    let request = Request {
        vfs: Vfs::at(directory.path()).unwrap(),
        targets: Targets { paths: vec![".".into()], ..Targets::default() },
        flags: Flags { only: Some(codemod.with_trigger_literals(&["="]).into()), ..Flags::default() },
        mode: Mode::Preview,
        unsafe_fixes: true,
        complete_fixes: false,
        observer: &(),
    };
    run(&request).unwrap()
}

#[test]
fn a_panic_affects_one_module() {
    let codemod = Codemod::new(Group::User, "# fragile", |cx, findings| {
        for number in cx.all(Kind::Number).filter(|number| number.text() != "0") {
            assert_ne!(number.text(), "13");
            findings.at(number, "not zero").fix(number.replace_text("0"));
        }
    });
    let report = preview(&[("bad/a.tf", "n = 1\n"), ("bad/b.tf", "n = 13\n"), ("good/a.tf", "n = 1\n")], codemod);
    let [error] = &report.errors[..] else { panic!("{:?}", report.errors) };
    assert_eq!((error.kind, &**error.path().unwrap()), (ErrorKind::Internal, Path::new("bad")));
    assert_eq!(Vec::from_iter(report.changes.iter().map(|change| change.display_path())), [Path::new("good/a.tf")]);
}

#[test]
fn a_thousand_insertions_at_one_offset_take_one_iteration() {
    let check_count = Arc::new(AtomicUsize::new(0));
    let counter = check_count.clone();
    let codemod = Codemod::new(Group::User, "# complete", move |cx, findings| {
        counter.fetch_add(1, Ordering::Relaxed);
        for block in cx.blocks("locals").filter(|block| block.attributes().count() == 1) {
            (0..1000)
                .for_each(|index| _ = findings.at(block, "missing").fix(block.add_attribute(&format!("b{index} = 0"))));
        }
    });
    let report = preview(&[("main.tf", "locals {\n  a = 1\n}\n")], codemod);
    assert_eq!(report.changes[0].after.as_ref().unwrap().text.lines().count(), 1003);
    assert_eq!(check_count.load(Ordering::Relaxed), 2);
}
