//! What the editor says about a picture: its figures, its pixels, its faults and its cost.

use tiller_client::Session;
use tiller_protocol::{Captured, Diagnosis, Finding, PixelRect, Pixels, UpdateStats};

use super::labels::short_id;
use super::{Labels, count, rounded, table};

/// The file, the size, what is in the picture, and the faults that it depends on.
pub fn screenshot(session: &mut Session, shot: &Captured) -> String {
    let mut facts: Vec<String> = shot.path.iter().cloned().collect();
    facts.extend((shot.width > 0).then(|| format!("{}x{}", shot.width, shot.height)));
    if let Some(stats) = &shot.stats {
        facts.push(match stats.content_bounds {
            Some(PixelRect { x, y, width, height }) => {
                format!(
                    "content covers {:.1}% within {width}x{height} at {x},{y}",
                    stats.coverage * 100.0
                )
            }
            None => "empty (diagnose tells why)".to_owned(),
        });
        facts.push(format!(
            "mean RGBA {}",
            stats.mean_color.map(|part| format!("{part:.3}")).join(" ")
        ));
        facts.extend((stats.nan_count > 0).then(|| format!("{} pixels are NaN", stats.nan_count)));
    }
    let warnings = findings(session, &shot.warnings)
        .into_iter()
        .map(|finding| format!("\nwarning: {finding}"));
    facts.join(", ") + &warnings.collect::<String>()
}

/// The findings, or that there are none.
pub fn diagnosis(session: &mut Session, diagnosis: &Diagnosis) -> String {
    if diagnosis.findings.is_empty() {
        "no findings".to_owned()
    } else {
        findings(session, &diagnosis.findings).join("\n")
    }
}

/// One line for each finding: operator, input, code, message and the command that last changed it.
pub fn findings(session: &mut Session, findings: &[Finding]) -> Vec<String> {
    let labels = Labels::fetch(session, !findings.is_empty());
    let line = |finding: &Finding| {
        let path: String =
            finding.instance_path.iter().map(|id| labels.handle(*id) + "/").collect();
        let input = finding.input.as_ref().map_or_default(|input| format!(" input {input}"));
        let cause = finding.command_id.map_or_default(|id| format!(" [command {id}]"));
        format!(
            "{path}{}{input}: {}: {}{cause}",
            labels.title(finding.child_id),
            finding.code,
            finding.message
        )
    };
    findings.iter().map(line).collect()
}

/// Red, green, blue and alpha, one pixel a line, with every digit.
pub fn pixels(pixels: &Pixels) -> String {
    pixels
        .pixels
        .iter()
        .map(|pixel| pixel.map(|part| part.0.to_string()).join(" ") + "\n")
        .collect()
}

/// Time and GPU memory for each operator, slowest first.
pub fn profile(stats: &UpdateStats) -> String {
    let header = ["operator", "kind", "runs", "ms", "GPU MiB"].map(str::to_owned);
    let rows = stats.operators.iter().map(|operator| {
        let path: String = operator.instance_path.iter().map(|id| short_id(*id) + "/").collect();
        [
            path + &operator.name.clone().unwrap_or_else(|| short_id(operator.child_id)),
            operator.symbol_name.clone(),
            operator.updates.to_string(),
            format!("{:.3}", operator.milliseconds),
            rounded(operator.gpu_bytes as f64 / f64::from(1 << 20)),
        ]
    });
    let total: f64 = stats.operators.iter().map(|operator| operator.milliseconds).sum();
    let listed = count(stats.operators.len(), "operator");
    format!(
        "{}{total:.3} ms in {listed}, of {} in all",
        table([header].into_iter().chain(rows)),
        stats.instances
    )
}
