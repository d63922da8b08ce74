//! Creates the file that replaces another, with the same owner, mode, ACL and extended attributes.

use std::fs::{File, Metadata};
use std::io::{self, Write};
use std::path::Path;

/// Opens `path` for writing, because a rename would bypass the file's own permissions.
pub(super) fn open_writable(path: &Path) -> io::Result<(File, Metadata)> {
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if metadata.permissions().readonly() {
        return Err(io::Error::other("the file is read-only; make it writable, or skip it with --exclude"));
    }
    Ok((File::options().read(true).write(true).open(path)?, metadata))
}

/// Creates `path` with `text` as its contents and, if given, with the metadata of the file at `original_path`.
pub(super) fn create_file(path: &Path, text: &str, original_path: Option<&Path>) -> io::Result<File> {
    let original = original_path.map(open_writable).transpose()?;
    let mut file = File::create_new(path)?;
    file.write_all(text.as_bytes())?;
    if let Some((_original_file, metadata)) = original {
        #[cfg(unix)]
        copy_unix_metadata(&_original_file, &metadata, &file)?;
        file.set_permissions(metadata.permissions())?;
    }
    #[cfg(target_os = "macos")]
    if let Some(acl) = original_path.and_then(|original_path| exacl::getfacl(original_path, None).ok()) {
        exacl::setfacl(&[path], &acl, None)?;
    }
    Ok(file)
}

#[cfg(unix)]
fn copy_unix_metadata(original: &File, metadata: &Metadata, copy: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    use xattr::FileExt;

    if metadata.nlink() > 1 {
        return Err(io::Error::other(
            "the file has other hard links, which would keep the old contents; use a copy or a symlink",
        ));
    }
    // Some mounts give every file one owner and reject any `chown`.
    let copy_metadata = copy.metadata()?;
    if (copy_metadata.uid(), copy_metadata.gid()) != (metadata.uid(), metadata.gid()) {
        fchown(copy, Some(metadata.uid()), Some(metadata.gid()))
            .map_err(|error| io::Error::other(format!("cannot preserve its owner: {error}")))?;
    }

    // On Linux, the ACL is an extended attribute. The copy may have inherited one that the original lacks.
    let list_names = |file: &File| match file.list_xattr() {
        Err(error) if error.kind() == io::ErrorKind::Unsupported => Ok(Vec::new()),
        result => result.map(Vec::from_iter),
    };
    let mut names = [list_names(original)?, list_names(copy)?].concat();
    // The kernel derives these from the contents and the inode.
    names.retain(|name| name != "security.ima" && name != "security.evm");
    for name in names {
        let value = original.get_xattr(&name)?;
        if value != copy.get_xattr(&name)? {
            value.map_or_else(|| copy.remove_xattr(&name), |value| copy.set_xattr(&name, &value)).map_err(|error| {
                io::Error::other(format!("cannot preserve its extended attribute {}: {error}", name.display()))
            })?;
        }
    }
    Ok(())
}
