//! The metadata that a write preserves.

use crate::sandbox::Sandbox;
use crate::{BROKEN, FIX_SPANNING, SPANNING, fixed_source};
use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::time::SystemTime;

#[test]
fn mode_and_owner_are_preserved() {
    for mode in [0o600, 0o664, 0o755] {
        let sandbox = Sandbox::new(&[("main.tf", BROKEN)]);
        let path = sandbox.path("main.tf");
        // Only root can change a file's owner; other users check that they remain the owner.
        if path.metadata().unwrap().uid() == 0 {
            chown(&path, Some(1234), Some(5678)).unwrap();
        }
        fs::set_permissions(&path, Permissions::from_mode(mode)).unwrap();
        let read_metadata = || path.metadata().map(|file| (file.mode(), file.uid(), file.gid())).unwrap();
        let before = read_metadata();
        sandbox.run(&["fix"]).assert_exit_code(0);
        assert_eq!((sandbox.read("main.tf"), read_metadata()), (fixed_source(BROKEN), before));
    }
}

#[test]
fn an_unchanged_file_is_not_touched() {
    let sandbox =
        Sandbox::new(&[("main.tf", BROKEN), ("parsed.tf", fixed_source(&BROKEN.replace("\"web\"", "db")).trim_end())]);
    let path = sandbox.path("parsed.tf");
    fs::File::open(&path).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    let read_metadata = || path.metadata().map(|file| (file.ino(), file.mtime(), file.len())).unwrap();
    let before = read_metadata();
    sandbox.run(&["fix"]).assert_exit_code(0);
    assert_eq!((sandbox.read("main.tf"), read_metadata()), (fixed_source(BROKEN), before));
}

#[test]
fn read_only_file_aborts_the_transaction_of_its_module() {
    let sandbox = Sandbox::new(&SPANNING);
    fs::set_permissions(sandbox.path("main.tf"), Permissions::from_mode(0o444)).unwrap();
    let mut expected = sandbox.files();
    sandbox.write("other/main.tf", BROKEN);
    expected.insert("other/main.tf".into(), fixed_source(BROKEN));
    sandbox.run(FIX_SPANNING).assert_error("write", "main.tf");
    assert_eq!(sandbox.files(), expected);
}

#[test]
fn file_with_hard_links_is_not_replaced() {
    let sandbox = Sandbox::new(&[("main.tf", BROKEN)]);
    fs::hard_link(sandbox.path("main.tf"), sandbox.path("hard_link.txt")).unwrap();
    sandbox.run(&["fix"]).assert_error("write", "main.tf");
    assert_eq!(sandbox.read("main.tf"), BROKEN);
}

/// The kernel's encoding of `user::rw-, user:1234:rw-, group::---, mask::rw-, other::---`.
#[cfg(target_os = "linux")]
fn encode_acl() -> Vec<u8> {
    let entries =
        [(0x01u16, 6u16, u32::MAX), (0x02, 6, 1234), (0x04, 0, u32::MAX), (0x10, 6, u32::MAX), (0x20, 0, u32::MAX)];
    let entries =
        entries.map(|(tag, mode, id)| [&tag.to_le_bytes()[..], &mode.to_le_bytes(), &id.to_le_bytes()].concat());
    [2u32.to_le_bytes().to_vec(), entries.concat()].concat()
}

#[cfg(target_os = "linux")]
#[test]
fn acl_and_extended_attributes_are_preserved_and_none_is_inherited() {
    let sandbox = Sandbox::new(&SPANNING);
    xattr::set(sandbox.path("a.tf"), "system.posix_acl_access", &encode_acl()).unwrap();
    xattr::set(sandbox.path("main.tf"), "user.reviewer", b"platform").unwrap();
    xattr::set(sandbox.path(""), "system.posix_acl_default", &encode_acl()).unwrap();
    let read_metadata = || {
        SPANNING.map(|(name, _)| sandbox.path(name)).map(|path| {
            let attributes = xattr::list(&path).unwrap().map(|name| (xattr::get(&path, &name).unwrap(), name));
            (path.metadata().unwrap().mode(), std::collections::BTreeSet::from_iter(attributes))
        })
    };
    let expected = read_metadata();
    sandbox.run(FIX_SPANNING).assert_exit_code(0);
    assert!(sandbox.files().values().all(|text| text.contains("terraform_data")));
    assert_eq!(read_metadata(), expected);
}
