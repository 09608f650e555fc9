//! Runs cue files against an editor and reports the results.
