//! Paths, folders, zips and gradebook downloads, turned into each student's files.
//!
//! Listing reads only names. A submission's bytes are loaded when it is marked, into memory and
//! within limits; nothing is ever unpacked onto the disk here.

mod archive;
mod class;
mod gradebook;
mod junk;
mod list;
mod load;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use archive::Archive;
pub use list::{Grouping, STDIN, is_gradebook, list};
pub use load::Unreadable;

/// What one student handed in.
#[derive(Debug)]
pub struct Submission {
    /// Unique in its list. It is a student's text, and may hold `/`.
    pub name: String,
    /// The id by which the gradebook knows the student.
    pub student_id: Option<String>,
    parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SubmittedFile {
    /// Relative, without `..`, and as the student named it.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

/// A file or folder, and the path that it has in its submission.
#[derive(Debug)]
struct Part {
    path: PathBuf,
    source: Source,
}

#[derive(Debug)]
enum Source {
    Stdin,
    /// Named on the command line, so it may be a link to anywhere.
    Named(PathBuf),
    /// Found in a class's folder.
    Found(PathBuf),
    /// An entry of a class's zip.
    Zipped(Arc<Archive>, usize),
}

impl Submission {
    /// Loads the files, in the order of their paths. There is at least one.
    pub fn files(&self) -> Result<Vec<SubmittedFile>, Unreadable> {
        load::files(&self.parts)
    }

    /// Whether this file or folder is the submission, or one of its parts.
    pub fn lies_at(&self, path: &Path) -> bool {
        let Ok(place) = fs::canonicalize(path) else { return false };
        self.parts.iter().any(|part| match &part.source {
            Source::Named(own) | Source::Found(own) => {
                fs::canonicalize(own).is_ok_and(|own| own == place)
            }
            Source::Stdin | Source::Zipped(..) => false,
        })
    }

    /// The file, if the command line named one plain file as this submission.
    pub fn lone_file(&self) -> Option<&Path> {
        match &self.parts[..] {
            [Part { source: Source::Named(file), .. }] => {
                (file.is_file() && !archive::is_zip(file)).then_some(file)
            }
            _ => None,
        }
    }
}
