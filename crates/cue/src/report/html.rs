//! The report as one page that needs no other file.

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::{Comparison, CueOutcome, Png, StepOutcome, Totals, Verdict};

const STYLE: &str = include_str!("report.css");
const SLIDER: &str = "addEventListener('input', e => e.target.parentNode.style.setProperty('--at', e.target.value + '%'))";

/// Every step with its reply, logs and pictures. Failed cues come first, with their failures unfolded.
pub fn html(cues: &[CueOutcome]) -> String {
    let totals = Totals::of(cues);
    let verdict = if totals.failed_cues == 0 { "passed" } else { "failed" };
    let mut cues: Vec<_> = cues.iter().collect();
    cues.sort_by_key(|cue| cue.passed());
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width";
                title { "Cues " (verdict) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                header class=(verdict) {
                    h1 { "Cues " (verdict) }
                    p { (totals.cues - totals.failed_cues) " of " (totals.cues) " cues ok; checks: " (totals) }
                }
                @for outcome in cues { (cue(outcome)) }
                script { (PreEscaped(SLIDER)) }
            }
        }
    };
    page.into_string()
}

fn cue(cue: &CueOutcome) -> Markup {
    let verdict = if cue.passed() { "passed" } else { "failed" };
    html! {
        details class={ "cue " (verdict) } open[!cue.passed()] {
            summary {
                span.mark { (verdict) }
                b.text { (cue.path.display()) }
                span.aside { (Totals::of([cue])) (format!(" · {:.2} s", cue.duration.as_secs_f64())) }
            }
            @for outcome in &cue.steps { (step(outcome)) }
        }
    }
}

fn step(step: &StepOutcome) -> Markup {
    let failure = step.verdict.failure();
    let is_judged = step.check.is_some() || failure.is_some();
    html! {
        details class={ "step " (step.verdict.name()) } open[matches!(step.verdict, Verdict::Failed(_))] {
            summary {
                span.mark { @if is_judged { (step.verdict.name()) } }
                code.text { (step.text) }
                span.aside {
                    @if !step.logs.is_empty() { (step.logs.len()) " logged · " }
                    @if let Some(check) = &step.check { (check.id) " · " }
                    (step.at.file.file_name().unwrap_or_default().display()) ":" (step.at.line)
                }
            }
            @if let Some(failure) = failure { p.why { (step.at) ": " (failure.summary) } }
            dl {
                @if let Some((expected, actual)) = failure.and_then(|failure| failure.mismatch.as_ref()) {
                    dt { "Expected" } dd { (expected) }
                    dt { "Actual" } dd { (actual) }
                }
                @if let Some(reply) = &step.reply { dt { "Reply" } dd { (reply) } }
                @if !step.logs.is_empty() {
                    dt { "Log" }
                    dd { @for line in &step.logs { div data-level=(line.level) { (line) } } }
                }
                dt { "Took" } dd { (format!("{:.1} ms", step.duration.as_secs_f64() * 1e3)) }
            }
            div.pictures {
                @if let Some(pictures) = failure.and_then(|failure| failure.comparison.as_deref()) {
                    (comparison(pictures))
                } @else if let Some(picture) = &step.picture {
                    (figure("Picture", picture))
                }
            }
        }
    }
}

fn comparison(Comparison { expected, actual, difference }: &Comparison) -> Markup {
    html! {
        (figure("Expected", expected))
        (figure("Actual", actual))
        @if let Some(difference) = difference {
            (figure("Difference: red fails, yellow is slight", difference))
            figure.slider {
                div { (image("Actual", actual)) (image("Expected", expected)) }
                input type="range" aria-label="Slide between expected and actual";
                figcaption { "Expected on the left, actual on the right" }
            }
        }
    }
}

fn figure(caption: &str, png: &Png) -> Markup {
    html! { figure { (image(caption, png)) figcaption { (caption) } } }
}

fn image(description: &str, png: &Png) -> Markup {
    html! { img alt=(description) src={ "data:image/png;base64," (BASE64_STANDARD.encode(png)) }; }
}
