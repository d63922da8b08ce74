//! Times hclmend beside ast-grep and ripgrep, in one run. See docs/performance.md.

mod sweep;
mod timing;
mod trees;

use clap::Parser;
use std::path::{Path, PathBuf};
use timing::{Bench, Timing, time, time_after};

#[derive(Parser)]
struct Args {
    /// A tree of Terraform code. Its .tf and .tofu files are copied, so that every tool reads the same bytes
    tree: PathBuf,
    /// A directory with ast-grep configs: core.yml for the default codemods, all.yml for every one
    ast_grep_configs: PathBuf,
    /// Which parts to run
    #[arg(long, value_delimiter = ',', default_value = "peers,small,copies,sweep")]
    parts: Vec<String>,
    /// Run only the axes of the sweep whose name contains this
    #[arg(long, default_value = "")]
    axis: String,
    /// Time this binary, not the one that cargo built
    #[arg(long, default_value = env!("CARGO_BIN_EXE_hclmend"))]
    binary: PathBuf,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

const ALL: &str = "check --select all --format short";
const MODERNIZE: &str = "--select repair,modernize";

fn main() {
    let args = Args::parse();
    let scratch = tempfile::tempdir().unwrap();
    let corpus = scratch.path().join("corpus");
    let files = trees::copy_terraform(&args.tree, &corpus);
    println!(
        "{} files, {:.1} MB, {} cores",
        files.len(),
        files.iter().map(|(_, size)| *size).sum::<u64>() as f64 / 1e6,
        rayon::current_num_threads()
    );
    let bench =
        Bench { binary: args.binary.canonicalize().unwrap(), configs: args.ast_grep_configs.canonicalize().unwrap() };
    for part in &args.parts {
        match part.as_str() {
            "peers" => time_against_peers(&bench, &corpus, &files, scratch.path()),
            "small" => time_small_inputs(&bench, &corpus, &files, scratch.path()),
            "copies" => time_copies(&bench, &corpus, scratch.path()),
            "sweep" => time_sweep(&bench, &args.axis, scratch.path()),
            other => panic!("unknown part {other}"),
        }
    }
}

fn print_row(command: &str, own: Timing, comparison: &str) {
    println!("| {command} | {own} | {comparison} |");
}

fn format_speedup(own: Timing, peer: Timing, name: &str) -> String {
    format!("{:.1}× as fast as {name} ({:.0} ms)", peer.seconds / own.seconds, peer.seconds * 1e3)
}

fn time_against_peers(bench: &Bench, corpus: &Path, files: &[(PathBuf, u64)], scratch: &Path) {
    println!("\n| On the whole tree | Time, peak memory | Ratio |\n|---|---|---|");
    let [core, all] =
        time([(corpus, &mut bench.ast_grep("core.yml", &[])), (corpus, &mut bench.ast_grep("all.yml", &[]))]);
    let [check, ripgrep] = time([
        (corpus, &mut bench.hclmend("check")),
        (
            corpus,
            timing::create_peer_command("rg").args([
                "-c",
                "-e",
                "provisioner",
                "-e",
                "kubectl_",
                "-e",
                "policy_bucket",
                ".",
            ]),
        ),
    ]);
    print_row(
        "`check`",
        check,
        &format!(
            "{}; {:.2}× ripgrep's time ({:.0} ms)",
            format_speedup(check, core, "ast-grep"),
            check.seconds / ripgrep.seconds,
            ripgrep.seconds * 1e3
        ),
    );
    let formats =
        ["short", "human", "json", "sarif", "github"].map(|format| format!("check {MODERNIZE} --format {format}"));
    let others =
        [format!("fix {MODERNIZE} --dry-run"), "upgrade --dry-run".into(), "check --select cleanup".into(), ALL.into()];
    for command in formats.iter().chain(&others) {
        let own = bench.own(corpus, command);
        print_row(&format!("`{command}`"), own, &format_speedup(own, all, "ast-grep"));
    }
    let copy = scratch.join("copy");
    let fresh = || drop(trees::copy_terraform(corpus, &copy));
    let [update, fix] = time_after(
        fresh,
        [
            (&copy, &mut bench.ast_grep("all.yml", &["--update-all"])),
            (&copy, &mut bench.hclmend(&format!("fix {MODERNIZE}"))),
        ],
    );
    print_row(&format!("`fix {MODERNIZE}`"), fix, &format_speedup(fix, update, "`ast-grep scan --update-all`"));
    let config = bench.configs.join("all.yml");
    let pattern = ["run", "-l", "hcl", "-p", "x = lookup($M, $K)", "--selector", "function_call", "-r", "$M[$K]", "-c"];
    let [search, rewrite] = time([
        (corpus, timing::create_peer_command("ast-grep").args(pattern).arg(config).arg(".")),
        (corpus, &mut bench.hclmend("rewrite --dry-run lookup(_M,_K) _M[_K]")),
    ]);
    print_row(
        "`rewrite --dry-run 'lookup(_M, _K)' '_M[_K]'`",
        rewrite,
        &format_speedup(rewrite, search, "`ast-grep run`"),
    );
    trees::write_file(&scratch.join("rules/many.codemod.hcl"), &trees::create_user_codemods(corpus, files, 200));
    print_row(
        "`check` with 200 user codemods that match",
        bench.own(corpus, "check --format short --codemods ../rules"),
        "",
    );
}

fn time_small_inputs(bench: &Bench, corpus: &Path, files: &[(PathBuf, u64)], scratch: &Path) {
    println!("\n| On a part of it | Time, peak memory | Ratio |\n|---|---|---|");
    let (file, size) = files.iter().min_by_key(|(_, size)| size.abs_diff(31_000)).unwrap();
    let (module, name) = (corpus.join(file.parent().unwrap()), file.file_name().unwrap().to_str().unwrap());
    let [peer, fix, check] = time([
        (&module, bench.ast_grep_on("all.yml", &[]).arg(name)),
        (&module, bench.hclmend(&format!("fix {MODERNIZE} --dry-run")).arg(name)),
        (&module, bench.hclmend(&format!("check {MODERNIZE}")).arg(name)),
    ]);
    print_row(
        &format!("`fix {MODERNIZE} --dry-run FILE`, {} KB", size / 1000),
        fix,
        &format_speedup(fix, peer, "ast-grep"),
    );
    print_row(&format!("`check {MODERNIZE} FILE`"), check, &format_speedup(check, peer, "ast-grep"));
    let [own, peer] = time([(&module, &mut bench.hclmend(ALL)), (&module, &mut bench.ast_grep("all.yml", &[]))]);
    print_row("`check --select all` on its module", own, &format_speedup(own, peer, "ast-grep"));

    // The repository is the largest top-level directory, with a module of our own in it to refactor.
    let repository = scratch.join("repository");
    trees::copy_terraform(&corpus.join(trees::find_largest_directory(files)), &repository);
    trees::write_file(&repository.join(".git/HEAD"), "");
    trees::write_file(&repository.join("benchmark/main.tf"), trees::REFACTORABLE);
    trees::write_file(&repository.join("benchmark/child/main.tf"), "resource \"terraform_data\" \"a\" {}\n");
    let check = bench.own(&repository, ALL);
    for command in [
        "rename --dry-run var.name var.label benchmark",
        "count-to-for-each --dry-run terraform_data.node benchmark",
        "extract-module --dry-run part terraform_data.node --dir benchmark",
        "inline-module --dry-run module.child benchmark",
        "add-count --dry-run module.child true benchmark",
        "move-block --dry-run other.tf var.name --dir benchmark",
    ] {
        let own = bench.own(&repository, command);
        print_row(
            &format!("`{}` in the largest repository", command.split(' ').next().unwrap()),
            own,
            &format!("{:.2}× the time of `check --select all` there", own.seconds / check.seconds),
        );
    }
    for command in ["list", "explain self-reference", "completions bash"] {
        print_row(&format!("`{command}`"), bench.own(&repository, command), "");
    }
    trees::write_file(&scratch.join("rules/many.codemod.hcl"), &trees::create_user_codemods(corpus, files, 200));
    print_row("`test` with 200 codemods", bench.own(scratch, "test rules"), "");
}

fn print_growth(bench: &Bench, axis_name: &str, [small, large]: [&Path; 2], commands: &[&str]) {
    for command in commands {
        let [mut small_command, mut large_command] = [small, large].map(|directory| {
            let mut hclmend = bench.hclmend(command.trim_suffix(" FILES"));
            let files = walkdir::WalkDir::new(directory)
                .into_iter()
                .map(Result::unwrap)
                .filter(|entry| entry.file_type().is_file());
            hclmend.args(files.take_while(|_| command.ends_with(" FILES")).map(walkdir::DirEntry::into_path));
            hclmend
        });
        let [before, after] = time([(small, &mut small_command), (large, &mut large_command)]);
        print_row(&format!("{axis_name}: `{command}`"), after, &format!("{:.1}×", after.seconds / before.seconds));
    }
}

const GROWTH_HEADER: &str = "\n| Ten times the input | Time, peak memory | Growth |\n|---|---|---|";

fn time_copies(bench: &Bench, corpus: &Path, scratch: &Path) {
    println!("{GROWTH_HEADER}");
    let copies = scratch.join("copies");
    (0..10).for_each(|copy| drop(trees::copy_terraform(corpus, &copies.join(copy.to_string()))));
    print_growth(
        bench,
        "copies of the tree",
        [corpus, &copies],
        &["check", &format!("check {MODERNIZE} --format short"), ALL],
    );
}

fn time_sweep(bench: &Bench, filter: &str, scratch: &Path) {
    println!("{GROWTH_HEADER}");
    for (index, axis) in sweep::AXES.iter().enumerate().filter(|(_, axis)| axis.name.contains(filter)) {
        let [small, large] = [1, 10].map(|scale| {
            let directory = scratch.join(format!("axis-{index}-{scale}"));
            (axis.generate)(&directory, axis.size * scale);
            directory
        });
        print_growth(bench, &format!("{} {}", axis.size * 10, axis.name), [&small, &large], axis.commands);
    }
}
