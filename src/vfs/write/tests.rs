//! Fault injection: whatever fails, a transaction ends fully applied or not applied at all.

use super::*;
use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Each file's path, old contents and new contents, in the order in which they are applied.
const CHANGES: [(&str, Option<&str>, Option<&str>); 6] = [
    ("modules/net/main.tf", None, Some("created = 1\n")),
    ("empty.tf", None, Some("")),
    ("main.tf", Some("main = 1\n"), Some("main = 2\n")),
    ("env/secret.tfvars", Some("password = 1\n"), Some("password = 2\n")),
    ("first.tf", Some("deleted = 1\n"), None),
    ("last.tf", Some("deleted = 2\n"), None),
];

/// File contents by relative path. A directory maps to `None`.
type Snapshot = BTreeMap<PathBuf, Option<String>>;

struct Fixture {
    _directory: tempfile::TempDir,
    root: PathBuf,
    journal_directory: PathBuf,
}

impl Fixture {
    fn new() -> Self {
        let directory = tempfile::tempdir().unwrap();
        let base = directory.path().canonicalize().unwrap();
        let fixture = Self { _directory: directory, root: base.join("tree"), journal_directory: base.join("journals") };
        fs::create_dir_all(fixture.root.join("env")).unwrap();
        fixture.restore_old_contents();
        fixture
    }

    fn restore_old_contents(&self) {
        for (name, before, _) in CHANGES {
            match before {
                Some(text) => self.write(name, text),
                None => drop(fs::remove_file(self.root.join(name))),
            }
        }
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.root.join(name), text).unwrap();
    }

    fn create_change(&self, name: &str, before: Option<&str>, after: Option<&str>) -> FileChange {
        let [before, after] = [before, after].map(|text| text.map(|text| Source::new(name, text)));
        FileChange { path: self.root.join(name), before, after }
    }

    fn create_changes(&self) -> Vec<FileChange> {
        CHANGES.map(|(name, before, after)| self.create_change(name, before, after)).into()
    }

    fn begin_session(&self) -> Result<WriteSession, Error> {
        WriteSession::begin_with(std::slice::from_ref(&self.root), vec![self.journal_directory.clone()])
    }

    /// Commits [`CHANGES`], calling `before_rename` with the number of earlier renames.
    fn commit_with_fault(&self, before_rename: impl Fn(usize) -> io::Result<()> + Sync) -> Result<(), Error> {
        let rename_count = AtomicUsize::new(0);
        let rename = |from: &Path, to: &Path| {
            before_rename(rename_count.fetch_add(1, Ordering::Relaxed)).and_then(|()| fs::rename(from, to))
        };
        self.begin_session().unwrap().commit_with(&[&self.create_changes()], &rename).remove(0)
    }

    /// No destructor in this module modifies a file, so unwinding leaves the same state as `kill -9`.
    fn killed_after(rename_count: usize) -> Self {
        let fixture = Self::new();
        let kill = |index| if index == rename_count { std::panic::resume_unwind(Box::new(())) } else { Ok(()) };
        catch_unwind(AssertUnwindSafe(|| fixture.commit_with_fault(kill))).unwrap_err();
        fixture
    }

    fn take_snapshot(&self) -> Snapshot {
        let paths = walkdir::WalkDir::new(&self.root).into_iter().map(|entry| entry.unwrap().into_path());
        paths.map(|path| (path.trim_prefix(&self.root).to_owned(), fs::read_to_string(&path).ok())).collect()
    }

    #[track_caller]
    fn assert_clean_state(&self, expected: &Snapshot) {
        assert_eq!(&self.take_snapshot(), expected);
        assert_eq!(fs::read_dir(&self.journal_directory).into_iter().flatten().count(), 0);
    }
}

fn get_old_snapshot() -> Snapshot {
    Fixture::new().take_snapshot()
}

fn get_new_snapshot() -> Snapshot {
    let directories = ["", "env", "modules", "modules/net"].map(|name| (name.into(), None));
    let files = CHANGES.into_iter().filter_map(|(name, _, after)| Some((name.into(), Some(after?.into()))));
    files.chain(directories).collect()
}

fn fail_at(indices: &[usize]) -> impl Fn(usize) -> io::Result<()> {
    |index| if indices.contains(&index) { Err(io::Error::other("injected fault")) } else { Ok(()) }
}

#[test]
fn commit_creates_modifies_and_deletes_files() {
    let fixture = Fixture::new();
    fixture.begin_session().unwrap().commit(&fixture.create_changes()).unwrap();
    fixture.assert_clean_state(&get_new_snapshot());
}

#[test]
fn failed_rename_is_rolled_back() {
    for (index, (name, ..)) in CHANGES.into_iter().enumerate() {
        let fixture = Fixture::new();
        let error = fixture.commit_with_fault(fail_at(&[index])).unwrap_err();
        assert_eq!((error.kind, error.path().unwrap().to_str()), (ErrorKind::Write, Some(name)));
        fixture.assert_clean_state(&get_old_snapshot());
    }
}

#[test]
fn failed_rollback_is_recovered_by_the_next_session() {
    for index in 1..CHANGES.len() {
        for rollback_index in index + 1..=2 * index {
            let fixture = Fixture::new();
            let error = fixture.commit_with_fault(fail_at(&[index, rollback_index])).unwrap_err();
            assert_eq!(error.kind, ErrorKind::Recovery);
            let has_completed = fixture.begin_session().unwrap().has_recovered();
            fixture.assert_clean_state(&if has_completed { get_new_snapshot() } else { get_old_snapshot() });
        }
    }
}

#[test]
fn killed_transaction_is_completed_by_the_next_session() {
    for rename_count in 0..CHANGES.len() {
        let fixture = Fixture::killed_after(rename_count);
        for (index, (name, before, after)) in CHANGES.into_iter().enumerate() {
            let contents = fs::read_to_string(fixture.root.join(name)).ok();
            assert_eq!(contents.as_deref(), if index < rename_count { after } else { before });
        }
        assert_eq!(fixture.begin_session().unwrap().has_recovered(), rename_count > 0);
        fixture.assert_clean_state(&if rename_count > 0 { get_new_snapshot() } else { get_old_snapshot() });
    }
}

#[test]
fn recovery_applies_only_to_overlapping_roots() {
    let fixture = Fixture::killed_after(3);
    let has_recovered =
        |root| WriteSession::begin_with(&[root], vec![fixture.journal_directory.clone()]).unwrap().has_recovered();
    assert!(!has_recovered(fixture.root.with_file_name("unrelated")));
    assert!(has_recovered(fixture.root.join("env")));
    fixture.assert_clean_state(&get_new_snapshot());
}

#[test]
fn killed_transaction_that_the_user_reverted_stays_reverted() {
    for rename_count in 1..CHANGES.len() {
        let fixture = Fixture::killed_after(rename_count);
        fixture.restore_old_contents();
        assert!(!fixture.begin_session().unwrap().has_recovered());
        fixture.assert_clean_state(&get_old_snapshot());
    }
}

#[test]
fn edit_to_a_pending_file_rolls_the_killed_transaction_back() {
    let fixture = Fixture::killed_after(5);
    fixture.write("last.tf", "edited = 1\n");
    assert!(!fixture.begin_session().unwrap().has_recovered());
    let mut expected = get_old_snapshot();
    expected.insert("last.tf".into(), Some("edited = 1\n".into()));
    fixture.assert_clean_state(&expected);
}

#[test]
fn edits_to_applied_and_pending_files_are_reported_once_and_lose_nothing() {
    let fixture = Fixture::killed_after(5);
    fixture.write("main.tf", "edited = 1\n");
    fixture.write("last.tf", "edited = 2\n");
    let expected = fixture.take_snapshot();
    assert_eq!(fixture.begin_session().err().unwrap().kind, ErrorKind::Recovery);
    assert!(!fixture.begin_session().unwrap().has_recovered());
    fixture.assert_clean_state(&expected);
}

#[test]
fn leftovers_are_private_unlisted_and_not_committable() {
    for rename_count in 0..CHANGES.len() {
        let fixture = Fixture::killed_after(rename_count);
        let is_target = |path: &Path| CHANGES.iter().any(|(name, ..)| path.trim_prefix(&fixture.root) == *name);
        let snapshot = fixture.take_snapshot();
        let leftovers = Vec::from_iter(snapshot.iter().filter(|(path, text)| text.is_some() && !is_target(path)));
        assert!(!leftovers.is_empty());
        for (path, _) in leftovers {
            let mode = fixture.root.join(path.parent().unwrap()).metadata().unwrap().permissions().mode();
            assert_eq!(mode & 0o077, 0, "{}", path.display());
        }
        for listing in crate::vfs::walk(&fixture.root, false) {
            assert!(listing.entries.iter().all(|entry| is_target(&listing.path.join(&entry.name))), "{listing:?}");
        }
        let run_git = |arguments: &[&str]| {
            let output = crate::vfs::git::create_git_command(&fixture.root).args(arguments).output().unwrap();
            assert!(output.status.success(), "{output:?}");
            String::from_utf8(output.stdout).unwrap()
        };
        run_git(&["init"]);
        run_git(&["add", "--all", "--force"]);
        let staged_paths = run_git(&["ls-files"]);
        assert!(staged_paths.lines().all(|path| is_target(path.as_ref())), "{staged_paths}");
    }
}

#[test]
fn journal_in_a_directory_that_others_can_write_is_not_trusted() {
    let fixture = Fixture::killed_after(3);
    fs::set_permissions(&fixture.journal_directory, fs::Permissions::from_mode(0o777)).unwrap();
    let expected = fixture.take_snapshot();
    assert!(!fixture.begin_session().unwrap().has_recovered());
    assert_eq!(fixture.take_snapshot(), expected);
}

#[test]
fn unusable_journal_directory_is_skipped() {
    let fixture = Fixture::new();
    let commit = |directories: &[&PathBuf]| {
        let directories = directories.iter().copied().cloned().collect();
        WriteSession::begin_with(std::slice::from_ref(&fixture.root), directories)?.commit(&fixture.create_changes())
    };
    let unusable = fixture.root.join("main.tf/journals");
    assert_eq!(commit(&[&unusable]).unwrap_err().kind, ErrorKind::Write);
    fixture.assert_clean_state(&get_old_snapshot());
    commit(&[&unusable, &fixture.journal_directory]).unwrap();
    fixture.assert_clean_state(&get_new_snapshot());
}

#[test]
fn concurrent_modification_of_any_file_aborts_the_transaction() {
    for (name, before, _) in &CHANGES[1..] {
        for is_deleted in [false, before.is_some()] {
            let fixture = Fixture::new();
            if is_deleted {
                fs::remove_file(fixture.root.join(name)).unwrap()
            } else {
                fixture.write(name, "edited")
            }
            let expected = fixture.take_snapshot();
            let error = fixture.begin_session().unwrap().commit(&fixture.create_changes()).unwrap_err();
            assert_eq!(error.kind, ErrorKind::ConcurrentModification);
            fixture.assert_clean_state(&expected);
        }
    }
}

#[test]
fn transactions_in_one_batch_fail_independently() {
    let fixture = Fixture::new();
    let stale = [fixture.create_change("missing.tf", Some("old"), Some("new"))];
    let results = fixture.begin_session().unwrap().commit_all(&[&stale, &[], &fixture.create_changes()]);
    assert_eq!(Vec::from_iter(results.iter().map(Result::is_ok)), [false, true, true]);
    fixture.assert_clean_state(&get_new_snapshot());
}

#[test]
fn threads_commit_through_one_session() {
    let fixture = Fixture::new();
    let session = fixture.begin_session().unwrap();
    fixture.create_changes().into_par_iter().for_each(|change| session.commit(&[change]).unwrap());
    fixture.assert_clean_state(&get_new_snapshot());
}

#[test]
fn symlink_does_not_lead_a_write_outside_the_roots() {
    let fixture = Fixture::new();
    std::os::unix::fs::symlink("..", fixture.root.join("modules")).unwrap();
    let expected = fixture.take_snapshot();
    let error = fixture.begin_session().unwrap().commit(&fixture.create_changes()).unwrap_err();
    assert_eq!(error.kind, ErrorKind::Write);
    assert!(!fixture.root.with_file_name("net").exists());
    fixture.assert_clean_state(&expected);
}

#[test]
fn sigint_completes_the_current_transaction_and_aborts_later_ones() {
    // The interrupt flag is global, so the test runs again in a process of its own.
    const CHILD_VARIABLE: &str = "HCLMEND_TEST_CHILD";
    if std::env::var_os(CHILD_VARIABLE).is_none() {
        let mut command = Command::new(std::env::current_exe().unwrap());
        let output = command.arg("write::tests::sigint_").env(CHILD_VARIABLE, "1").output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains("ok. 1 passed"), "{output:?}");
        return;
    }
    let (current, later) = (Fixture::new(), Fixture::new());
    let raise = |index| if index == 1 { signal_hook::low_level::raise(signal_hook::consts::SIGINT) } else { Ok(()) };
    current.commit_with_fault(raise).unwrap();
    later.commit_with_fault(|_| Ok(())).unwrap_err();
    current.assert_clean_state(&get_new_snapshot());
    later.assert_clean_state(&get_old_snapshot());
}
