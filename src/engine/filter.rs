//! Drops the findings that the selection, `per_path_ignores` or `--since` exclude.

use super::{ModuleChecker, SUPPRESSION_ID};
use crate::change::Finding;
use crate::semantic::Snapshot;
use foldhash::HashMap;

impl ModuleChecker<'_> {
    pub(super) fn filter_findings(&self, snapshot: &Snapshot<'_>, findings: &mut Vec<Finding>) {
        let mut lines_by_file = HashMap::default();
        findings.retain(|finding| {
            let is_selected =
                *finding.codemod == *SUPPRESSION_ID || self.rule_set.find_codemod(&finding.codemod).is_some();
            if !is_selected || self.policy.is_disabled(&finding.codemod, &finding.file) {
                return false;
            }
            let (file, lines) = lines_by_file.entry(finding.file.clone()).or_insert_with(|| {
                let file = snapshot.file(&finding.file);
                (file, file.and_then(|file| self.policy.compute_reported_lines(file)))
            });
            let (Some(file), Some(ranges)) = (file, lines) else { return true };
            let [first_line, last_line] =
                [finding.span.start, finding.span.end].map(|offset| file.source.line_index(offset));
            let next_range = ranges.get(ranges.partition_point(|range| range.end <= first_line));
            next_range.is_some_and(|range| range.start <= last_line)
        });
    }
}
