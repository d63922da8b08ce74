//! The command line.

use crate::output::Format;
use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum};
use std::num::NonZeroUsize;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  hclmend check                      Report findings under the current directory
  hclmend fix --dry-run | less       Review the fixes as a diff
  hclmend fix --select all infra/    Repair and modernize one directory
  hclmend explain fileset-count      Print a codemod's documentation

Exit status: 0 nothing is left to do, 1 findings remain or a dry run would change something, 2 an error.";

/// Refactor Terraform and OpenTofu code, leaving every other byte as it was
#[derive(Parser)]
#[command(name = "hclmend", bin_name = "hclmend", version, after_help = EXAMPLES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
    /// Number of threads [default: number of cores]
    #[arg(long, short, global = true, value_name = "N", help_heading = "Global options")]
    pub(crate) jobs: Option<NonZeroUsize>,
    /// When to use color; NO_COLOR is respected
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", help_heading = "Global options")]
    pub(crate) color: ColorChoice,
    /// Print findings, diffs and errors, but no summary or progress
    #[arg(long, short, global = true, help_heading = "Global options")]
    pub(crate) quiet: bool,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Report findings
    #[command(
        after_help = "Examples:\n  hclmend check\n  hclmend check --select all --format sarif > hclmend.sarif\n  hclmend check --since origin/main\n  hclmend check --select all --add-ignores\n  hclmend check --stdin-filename main.tf - < main.tf"
    )]
    Check {
        #[command(flatten)]
        args: CheckArgs,
        /// Write a suppression comment for each finding
        #[arg(long)]
        add_ignores: bool,
        /// With --add-ignores: write nothing, and print a unified diff
        #[arg(long, visible_alias = "diff")]
        dry_run: bool,
        /// Accepted only to point to `hclmend fix`
        #[arg(long, hide = true)]
        fix: bool,
    },
    /// Apply the safe fixes, and report the remaining findings
    #[command(
        after_help = "Examples:\n  hclmend fix\n  hclmend fix --dry-run path/to/repo | git apply\n  hclmend fix --select modernize --unsafe-fixes --interactive"
    )]
    Fix(FixArgs),
    /// Upgrade from old versions of Terraform and of the aws, azurerm, google, helm and kubernetes providers
    #[command(
        after_help = "Examples:\n  hclmend upgrade --dry-run\n  hclmend upgrade --to aws=5 --from aws=3 infra/\n  hclmend upgrade --state prod.tfstate envs/prod modules"
    )]
    Upgrade(UpgradeArgs),
    /// List every codemod
    List(CatalogArgs),
    /// Print a codemod's documentation
    #[command(after_help = "Example:\n  hclmend explain self-reference")]
    Explain {
        /// A codemod's id, as `hclmend list` shows it
        id: String,
        #[command(flatten)]
        catalog: CatalogArgs,
    },
    /// Rewrite each expression that matches a pattern, once
    #[command(
        after_help = "`_NAME` captures an expression, `_` matches any, and `__REST` captures the rest of a list.\n\n\
        Examples:\n  hclmend rewrite --dry-run 'element(_LIST, 0)' '_LIST[0]'\n  hclmend rewrite 'merge(var.tags, __REST)' 'merge(local.tags, __REST)' modules/"
    )]
    Rewrite(RewriteArgs),
    /// Run the examples in *.codemod.hcl files
    #[command(after_help = "Example:\n  hclmend test tools/codemods")]
    Test(TestArgs),
    /// Rename an address with its references, so that the plan stays empty
    #[command(
        after_help = "Examples:\n  hclmend rename aws_instance.web aws_instance.frontend\n  hclmend rename --dry-run var.env var.environment modules/network"
    )]
    Rename(RenameArgs),
    /// Convert one resource or module call from count to for_each, with its references
    #[command(
        after_help = "Examples:\n  hclmend count-to-for-each aws_iam_user.team\n  hclmend count-to-for-each module.zone --values eu-west-1a,eu-west-1b"
    )]
    CountToForEach(CountToForEachArgs),
    /// Move resources, data sources and module calls into a child module, so that the plan stays empty
    #[command(
        after_help = "Examples:\n  hclmend extract-module network aws_vpc.main 'aws_subnet.*'\n  hclmend extract-module dns 'aws_route53_*' --source ../modules/dns --dir envs/prod"
    )]
    ExtractModule(ExtractModuleArgs),
    /// Replace a call of a local module with its contents, so that the plan stays empty
    #[command(after_help = "Example:\n  hclmend inline-module module.network")]
    InlineModule(InlineModuleArgs),
    /// Make a resource, data source or module call conditional, and update its readers
    #[command(after_help = "Example:\n  hclmend add-count aws_instance.bastion var.create_bastion")]
    AddCount(AddCountArgs),
    /// Move top-level blocks, with their comments, to another file of the same module
    #[command(
        after_help = "Examples:\n  hclmend move-block variables.tf 'var.*'\n  hclmend move-block network.tf aws_vpc.main 'aws_subnet.*' --dir envs/prod"
    )]
    MoveBlock(MoveBlockArgs),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  hclmend completions bash > ~/.local/share/bash-completion/completions/hclmend")]
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    #[command(after_help = "Example:\n  hclmend man > ~/.local/share/man/man1/hclmend.1")]
    Man,
    /// Print the value of each local in a module, for the differential test
    #[cfg(feature = "real-tests")]
    #[command(hide = true)]
    Evaluate { directory: PathBuf },
}

#[derive(Args, Default)]
pub(crate) struct CatalogArgs {
    /// Load and select the codemods in this file or directory
    #[arg(long, value_name = "PATH")]
    pub(crate) codemods: Vec<PathBuf>,
    /// Use this config file instead of the nearest .hclmend.hcl
    #[arg(long, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct FileArgs {
    /// Files and directories; `-` reads one file from stdin
    #[arg(default_value = ".", value_name = "PATH")]
    pub(crate) paths: Vec<PathBuf>,
    /// Check only the files that match
    #[arg(long, value_name = "GLOB", help_heading = "Files")]
    pub(crate) include: Vec<String>,
    /// Skip the files that match, even when they are named
    #[arg(long, value_name = "GLOB", help_heading = "Files")]
    pub(crate) exclude: Vec<String>,
    /// Do not respect .gitignore
    #[arg(long, help_heading = "Files")]
    pub(crate) no_ignore: bool,
    /// The path of the file on stdin; its siblings are read from disk
    #[arg(long, value_name = "PATH", help_heading = "Files")]
    pub(crate) stdin_filename: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct CheckArgs {
    /// Run these codemods or groups (repair, modernize, cleanup, user, all) [default: repair]
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    pub(crate) select: Option<Vec<String>>,
    /// Also run these codemods or groups
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    pub(crate) extend_select: Vec<String>,
    /// Do not run these codemods or groups
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    pub(crate) ignore: Vec<String>,
    /// Include fixes that may change a plan or drop a comment
    #[arg(long)]
    pub(crate) unsafe_fixes: bool,
    /// How to print findings
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: Format,
    /// Consider only findings on lines changed since the merge base with this git revision
    #[arg(long, value_name = "REV")]
    pub(crate) since: Option<String>,
    /// Parse every file for every codemod; the tests compare that with the prefiltered result
    #[arg(long, hide = true)]
    pub(crate) no_prefilter: bool,
    #[command(flatten)]
    pub(crate) catalog: CatalogArgs,
    #[command(flatten)]
    pub(crate) files: FileArgs,
}

#[derive(Args, Clone, Copy)]
pub(crate) struct DryRun {
    /// Write nothing, and print a unified diff
    #[arg(long, visible_alias = "diff")]
    pub(crate) dry_run: bool,
}

/// The flags that every refactoring command takes.
#[derive(Args, Clone, Copy)]
pub(crate) struct RefactorOutputArgs {
    /// Write nothing, and print a unified diff
    #[arg(long, visible_alias = "diff")]
    pub(crate) dry_run: bool,
    /// How to print the changed files, notes and errors
    #[arg(long, value_enum, default_value = "human")]
    pub(crate) format: RefactorFormat,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum RefactorFormat {
    Human,
    Json,
}

#[derive(Args)]
pub(crate) struct FixArgs {
    #[command(flatten)]
    pub(crate) write: DryRun,
    /// Accept or skip each fix
    #[arg(long, short, conflicts_with = "stdin_filename")]
    pub(crate) interactive: bool,
    /// Exit with 1 if a file was changed
    #[arg(long)]
    pub(crate) exit_non_zero_on_fix: bool,
    #[command(flatten)]
    pub(crate) check: CheckArgs,
}

#[derive(Args)]
pub(crate) struct UpgradeArgs {
    /// Upgrade only NAME, to this major version [default: everything that the code uses, to the newest]
    #[arg(long, value_name = "NAME=MAJOR", value_delimiter = ',')]
    pub(crate) to: Vec<String>,
    /// The version in use, such as aws=3 or terraform=0.11 [default: from the lock file or the constraints]
    #[arg(long, value_name = "NAME=MAJOR", value_delimiter = ',')]
    pub(crate) from: Vec<String>,
    /// The output of `terraform state pull`, from which import IDs are read
    #[arg(long, value_name = "FILE")]
    pub(crate) state: Option<PathBuf>,
    /// Write no `import` or `removed` blocks, for code that was never applied
    #[arg(long)]
    pub(crate) no_moved: bool,
    #[command(flatten)]
    pub(crate) write: DryRun,
    /// Include fixes that may change a plan or drop a comment
    #[arg(long)]
    pub(crate) unsafe_fixes: bool,
    /// Accept or skip each fix
    #[arg(long, short)]
    pub(crate) interactive: bool,
    /// Do not run these codemods or packs, such as null-resource or aws-4
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    pub(crate) ignore: Vec<String>,
    /// How to print findings
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: Format,
    /// Use this config file instead of the nearest .hclmend.hcl
    #[arg(long, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) files: FileArgs,
}

#[derive(Args)]
pub(crate) struct RewriteArgs {
    /// An HCL expression, with `_NAME` for what to capture
    #[arg(allow_hyphen_values = true)]
    pub(crate) pattern: String,
    /// The expression that replaces each match
    #[arg(allow_hyphen_values = true)]
    pub(crate) replacement: String,
    #[command(flatten)]
    pub(crate) write: DryRun,
    /// Include rewrites that drop a comment
    #[arg(long)]
    pub(crate) unsafe_fixes: bool,
    /// Use this config file instead of the nearest .hclmend.hcl
    #[arg(long, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) files: FileArgs,
}

#[derive(Args)]
pub(crate) struct ExtractModuleArgs {
    /// The name of the `module` block
    pub(crate) name: String,
    /// Addresses or globs, such as 'aws_subnet.*'
    #[arg(required = true, value_name = "ADDRESS")]
    pub(crate) addresses: Vec<String>,
    /// The new module's directory, relative to DIR [default: modules/NAME]
    #[arg(long, value_name = "PATH")]
    pub(crate) source: Option<String>,
    /// The module that declares the addresses
    #[arg(long = "dir", default_value = ".", value_name = "DIR")]
    pub(crate) directory: PathBuf,
    #[command(flatten)]
    pub(crate) write: RefactorOutputArgs,
}

#[derive(Args)]
pub(crate) struct InlineModuleArgs {
    /// module.NAME, with a local source and no count or for_each
    pub(crate) address: String,
    /// The module that declares it
    #[arg(default_value = ".", value_name = "DIR")]
    pub(crate) directory: PathBuf,
    #[command(flatten)]
    pub(crate) write: RefactorOutputArgs,
}

#[derive(Args)]
pub(crate) struct AddCountArgs {
    /// TYPE.NAME, data.TYPE.NAME or module.NAME
    pub(crate) address: String,
    /// An HCL expression; the plan stays empty while it is true
    pub(crate) condition: String,
    /// The module that declares it
    #[arg(default_value = ".", value_name = "DIR")]
    pub(crate) directory: PathBuf,
    #[command(flatten)]
    pub(crate) write: RefactorOutputArgs,
}

#[derive(Args)]
pub(crate) struct MoveBlockArgs {
    /// A file of the module, which is created if it does not exist
    pub(crate) file: PathBuf,
    /// Addresses or globs; also provider.NAME, provider.NAME.ALIAS, check.NAME, terraform, locals, moved and import
    #[arg(required = true, value_name = "ADDRESS")]
    pub(crate) addresses: Vec<String>,
    /// The module that declares the addresses
    #[arg(long = "dir", default_value = ".", value_name = "DIR")]
    pub(crate) directory: PathBuf,
    #[command(flatten)]
    pub(crate) write: RefactorOutputArgs,
}

#[derive(Args)]
pub(crate) struct RenameArgs {
    /// TYPE.NAME, data.TYPE.NAME, module.NAME, local.NAME, var.NAME, output.NAME or provider.NAME.ALIAS
    pub(crate) old: String,
    /// The new address, or only its name
    pub(crate) new: String,
    /// The module that declares it
    #[arg(default_value = ".", value_name = "DIR")]
    pub(crate) directory: PathBuf,
    /// Write no `moved` block, for code that was never applied
    #[arg(long)]
    pub(crate) no_moved: bool,
    #[command(flatten)]
    pub(crate) write: RefactorOutputArgs,
}

#[derive(Args)]
pub(crate) struct CountToForEachArgs {
    /// TYPE.NAME or module.NAME, whose count is the length of a collection
    pub(crate) address: String,
    /// The module that declares it
    #[arg(default_value = ".", value_name = "DIR")]
    pub(crate) directory: PathBuf,
    /// For a list of objects, the attribute that becomes each instance's key
    #[arg(long, value_name = "ATTRIBUTE")]
    pub(crate) key: Option<String>,
    /// The keys that were applied, in index order, if they are not constant: a,b or an HCL list
    #[arg(long, value_name = "LIST")]
    pub(crate) values: Option<String>,
    /// Confirm that the values in callers, variable files and defaults are the ones that were applied
    #[arg(long, short = 'y', visible_alias = "yes", conflicts_with = "values")]
    pub(crate) confirm: bool,
    #[command(flatten)]
    pub(crate) write: RefactorOutputArgs,
}

#[derive(Args)]
pub(super) struct TestArgs {
    /// Codemod files, or directories to search for them
    #[arg(default_value = ".", value_name = "PATH")]
    pub(super) paths: Vec<PathBuf>,
    /// Write each example's actual result to its `after`
    #[arg(long)]
    pub(super) update: bool,
    /// Write each example's result to DIR/ID-N/main.tf
    #[arg(long, value_name = "DIR")]
    pub(super) output_dir: Option<PathBuf>,
    /// Fail if a rule matches in no example
    #[arg(long)]
    pub(super) require_coverage: bool,
}
