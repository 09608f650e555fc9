//! Finds the cues of a run: folders, filters, shards and ignore lists.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use walkdir::{DirEntry, WalkDir};

use crate::check::mentions;
use crate::language::read_text;
use crate::sandbox::{is_dead_link, unreadable};
use crate::{Check, CheckId, Cue, CueError, Location};

const IGNORE_LIST: &str = ".cueignore";

/// Why there is nothing to run.
#[derive(Debug, thiserror::Error)]
pub enum SelectError {
    #[error("{0}")]
    Unreadable(std::io::Error),
    #[error("found no .cue files")]
    NoCues,
    #[error("no cue or check matches the filter")]
    NoMatch,
    #[error("this shard is empty: there are only {0} cues")]
    EmptyShard(usize),
    #[error(transparent)]
    IgnoreList(#[from] CueError),
}

/// One of several equal shares of the cues, written `i/n` and counted from 1.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text
            .split_once('/')
            .and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
        match numbers {
            Some((index, count)) if (1..=count).contains(&index) => Ok(Self { index, count }),
            _ => Err("write i/n with i from 1 to n, such as 2/4"),
        }
    }
}

/// A cue to run. One that cannot be read is a job too, and fails.
#[derive(Debug)]
pub struct Job {
    pub path: PathBuf,
    pub cue: Result<Cue, CueError>,
    /// Empty when every check is wanted.
    pub(crate) filters: Vec<String>,
    pub(crate) ignored: HashSet<CheckId>,
}

impl Job {
    /// All of one cue.
    pub(crate) fn whole(cue: Cue, ignored: HashSet<CheckId>) -> Self {
        Self { path: cue.path.clone(), cue: Ok(cue), filters: Vec::new(), ignored }
    }

    /// Whether the filters leave this check in.
    pub fn wants(&self, check: &Check) -> bool {
        self.filters.is_empty() || check.matches(&self.filters)
    }

    /// Mutes these checks as well as those on the folder's ignore list.
    pub fn ignore(&mut self, checks: &[CheckId]) {
        self.ignored.extend(checks);
    }
}

/// The cues at and under `paths`, in a stable order. A filter names a cue by its path, or a check by label or id.
pub fn select(
    paths: &[PathBuf],
    filters: &[String],
    shard: Option<Shard>,
) -> Result<Vec<Job>, SelectError> {
    let files = find(paths).map_err(unreadable).map_err(SelectError::Unreadable)?;
    if files.is_empty() {
        return Err(SelectError::NoCues);
    }
    let mut jobs = Vec::new();
    for path in files {
        let is_named = filters.iter().any(|filter| mentions(&path.to_string_lossy(), filter));
        let filters = if is_named { Vec::new() } else { filters.to_vec() };
        let job = Job { cue: Cue::load(&path), ignored: ignore_list(&path)?, path, filters };
        let has_wanted_check = |cue: &Cue| cue.checks().iter().any(|check| job.wants(check));
        if job.filters.is_empty() || job.cue.as_ref().map_or(true, has_wanted_check) {
            jobs.push(job);
        }
    }
    let (total, Shard { index, count }) =
        (jobs.len(), shard.unwrap_or(Shard { index: 1, count: 1 }));
    match total {
        0 => Err(SelectError::NoMatch),
        _ if total < index => Err(SelectError::EmptyShard(total)),
        _ => Ok(jobs.into_iter().skip(index - 1).step_by(count).collect()),
    }
}

fn find(paths: &[PathBuf]) -> Result<Vec<PathBuf>, walkdir::Error> {
    let starts_with = |path: &Path, prefixes: &[char]| {
        path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(prefixes))
    };
    let is_test = |path: &Path| {
        path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("cue"))
            && !starts_with(path, &['.', '_'])
    };
    let is_clutter =
        |path: &Path| starts_with(path, &['.']) || path.extension().is_some() && !is_test(path);
    let (mut files, mut seen) = (Vec::new(), HashSet::new());
    for path in paths {
        let walk = WalkDir::new(path).follow_links(true).sort_by_file_name();
        let is_shown = |entry: &DirEntry| entry.depth() == 0 || !starts_with(entry.path(), &['.']);
        for entry in walk.into_iter().filter_entry(is_shown) {
            let entry = match entry {
                // One that is named like a cue or like a folder may be tests that would silently not run.
                Err(error) if is_dead_link(&error) && error.path().is_some_and(is_clutter) => {
                    continue;
                }
                entry => entry?,
            };
            if (entry.depth() == 0 || is_test(entry.path()))
                && !entry.file_type().is_dir()
                && seen.insert(std::path::absolute(entry.path()).ok())
            {
                files.push(entry.into_path());
            }
        }
    }
    Ok(files)
}

pub(crate) fn ignore_list(cue: &Path) -> Result<HashSet<CheckId>, CueError> {
    let path = cue.with_file_name(IGNORE_LIST);
    if !path.exists() {
        return Ok(HashSet::new());
    }
    let error =
        |line, message| CueError { at: Location { file: path.as_path().into(), line }, message };
    let text = read_text(&path).map_err(|cause| error(0, cause.to_string()))?;
    let first_words = (1..)
        .zip(text.lines())
        .filter_map(|(line, text)| Some((line, text.split_whitespace().next()?)));
    first_words
        .filter(|(_, word)| *word != "#" && !word.starts_with("//"))
        .map(|(line, word)| word.parse().map_err(|why| error(line, why)))
        .collect()
}
