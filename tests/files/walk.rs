//! Which files a directory argument selects: git's ignore rules, nested repositories and special files.

use crate::sandbox::{Run, Sandbox};
use crate::{BROKEN, fixed_source};

fn list_reported_paths(sandbox: &Sandbox, arguments: &str) -> String {
    sandbox.list_finding_fields("path", arguments)
}

#[test]
fn ignore_rules_match_git() {
    let patterns = "\u{feff}{a,b}.tf\n[[:digit:]]*.tf\n[^c-z]x.tf\nspace.tf  \n\\#hash.tf\n/root.tf\r\ndeep/**/x.tf\n\
        open[.tf\nbuild/\n!build/kept.tf\n*.gen.tf\n!keep.gen.tf\nUPPER.tf\nfile.tf/\n";
    let names = "{a,b} a b 1 ax zx space #hash root sub/root deep/x deep/1/2/x open[ build/kept a.gen keep.gen sub/b.gen \
        upper file global sub/global info configured";
    for (key, value) in [("core.ignoreCase", "false"), ("core.ignoreCase", "true"), ("core.excludesFile", "rules")] {
        let sandbox = Sandbox::new_repository(&[
            (".gitignore", patterns),
            ("sub/.gitignore", "!*.gen.tf\n!global.tf\n"),
            (".git/xdg/git/ignore", "global.tf\n"),
            (".git/info/exclude", "info.tf\n"),
            ("rules", "configured.tf\n"),
        ]);
        names.split(' ').for_each(|name| sandbox.write(&format!("{name}.tf"), BROKEN));
        sandbox.run_git(&["config", key, value]);
        for (path, pathspec) in [(".", "*.tf"), ("sub", "sub/*.tf")] {
            let expected = sandbox.run_git(&["ls-files", "--others", "--exclude-standard", pathspec]);
            assert_eq!(list_reported_paths(&sandbox, path), expected.trim_end().replace('\n', " "), "{key} = {value}");
        }
    }
}

#[test]
fn submodules_and_worktrees_are_entered_only_when_named() {
    let library = Sandbox::new_repository(&[("main.tf", BROKEN)]);
    let sandbox = Sandbox::new_repository(&[("main.tf", BROKEN), (".git/info/exclude", "local.tf\n")]);
    let library_path = library.path("").to_string_lossy().into_owned();
    sandbox.run_git(&["worktree", "add", "worktree"]);
    sandbox.write("worktree/local.tf", BROKEN);
    for name in ["clone", "adopted"] {
        sandbox.run_git(&["clone", &library_path, name]);
    }
    for name in ["submodule", "adopted"] {
        sandbox.run_git(&["-c", "protocol.file.allow=always", "submodule", "add", &library_path, name]);
    }
    for flag in ["", "--no-ignore"] {
        assert_eq!(list_reported_paths(&sandbox, flag), "clone/main.tf main.tf");
    }
    assert_eq!(list_reported_paths(&sandbox, "submodule worktree"), "submodule/main.tf worktree/main.tf");
}

#[test]
fn plain_directory_of_clones_and_worktrees_is_entered() {
    let sandbox =
        Sandbox::new(&[("a/.git/HEAD", ""), ("a/main.tf", BROKEN), ("b/.git", "gitdir: x"), ("b/main.tf", BROKEN)]);
    std::fs::remove_dir(sandbox.path(".git")).unwrap();
    sandbox.run(&["fix"]).assert_exit_code(0);
    assert_eq!(["a/main.tf", "b/main.tf"].map(|name| sandbox.read(name)), [fixed_source(BROKEN), fixed_source(BROKEN)]);
}

#[test]
fn editor_and_os_files_are_skipped() {
    let sandbox = Sandbox::new(&[
        ("main.tf", "variable \"a\" {}\n"),
        ("a.tfvars", "a = 1\n"),
        (".hclmend.hcl", "codemods = [\".\"]\n"),
        ("a.codemod.hcl", "codemod \"a\" {\n  files = [\"*\"]\n  expression { match = a(_) }\n}\n"),
    ]);
    for name in ["._a.tfvars", "._a.codemod.hcl", "._a.tftest.hcl", "#a.tfvars#", "a.tfvars~"] {
        std::fs::write(sandbox.path(name), b"\0\x05\x16\x07\xff a(").unwrap();
    }
    #[cfg(unix)]
    for name in [".#a.codemod.hcl", ".#main.tf", ".#a.auto.tfvars"] {
        std::os::unix::fs::symlink("user@host.123", sandbox.path(name)).unwrap();
    }
    // Terraform loads this file in spite of its prefix.
    sandbox.write("._b.auto.tfvars", "a = 2\n");
    sandbox.run(&["check"]).assert_exit_code(0);
    sandbox.run(&["rename", "var.a", "b"]).assert_exit_code(0);
    assert_eq!(["a.tfvars", "._b.auto.tfvars"].map(|name| sandbox.read(name)), ["b = 1\n", "b = 2\n"]);
}

#[cfg(unix)]
#[test]
fn fifo_is_never_opened() {
    let sandbox = Sandbox::new_repository(&[("module/main.tf", BROKEN)]);
    let fifos = [".gitignore", ".hclmend.hcl", "module/.gitignore", "module/pipe.tf", "module/.terraform.lock.hcl"];
    let fifos = fifos.map(|name| sandbox.path(name));
    Run::of(std::process::Command::new("mkfifo").args(fifos), "").assert_exit_code(0);
    for path in [".", "module", "module/main.tf"] {
        sandbox.run(&["fix", "--select", "all", "--dry-run", path]).assert_stdout_contains("self.id");
    }
    sandbox.run(&["rename", "aws_instance.web", "app", "module"]).assert_exit_code(0);
}

/// APFS and NTFS reject such names.
#[cfg(target_os = "linux")]
#[test]
fn file_names_need_not_be_utf8() {
    use std::os::unix::ffi::OsStrExt;
    let sandbox = Sandbox::new(&[]);
    let directory = sandbox.path("").join(std::ffi::OsStr::from_bytes(b"caf\xe9"));
    let paths =
        [&b"a\xe9.tf"[..], b"a\xe8.tf", b"z\xff.tf"].map(|name| directory.join(std::ffi::OsStr::from_bytes(name)));
    let write_files =
        || paths.iter().zip(crate::SPANNING).for_each(|(path, file)| std::fs::write(path, file.1).unwrap());
    let read_files = || paths.each_ref().map(|path| std::fs::read_to_string(path).unwrap());
    std::fs::create_dir(&directory).unwrap();
    write_files();
    let patch = sandbox.run(&[crate::FIX_SPANNING, &["--dry-run"]].concat()).assert_exit_code(1).stdout;
    sandbox.run(crate::FIX_SPANNING).assert_exit_code(0);
    let fixed_texts = read_files();
    assert!(fixed_texts.iter().all(|text| text.contains("terraform_data")));

    write_files();
    sandbox.run_git(&["init"]);
    Run::of(sandbox.create_command("git").arg("apply"), &patch).assert_exit_code(0);
    assert_eq!(read_files(), fixed_texts);
    Run::of(sandbox.command(&["rename", "terraform_data.step", "renamed"]).arg(&directory), "").assert_exit_code(0);
    assert!(read_files().iter().all(|text| text.contains("renamed")));
}
