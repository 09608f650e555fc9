use tiller_eval::{Cx, Eval, Operator, Result};

/// Counts frames or triggers.
#[derive(Operator)]
#[op(stateful)]
#[output(Result, "The count.")]
pub struct CountInt {
    /// Counts up when it turns true, and in each moving frame while it stays so.
    #[input(default = true, trigger)]
    trigger_increment: bool,
    /// Counts down in the same way.
    #[input(trigger)]
    trigger_decrement: bool,
    /// Puts the count back to DefaultValue.
    #[input(trigger)]
    trigger_reset: bool,
    /// Counts only when a trigger turns true.
    only_count_changes: bool,
    /// What each step adds or takes.
    #[input(default = 1)]
    delta: i32,
    /// Where the count starts.
    default_value: i32,
    /// The count wraps at this. 0 never wraps.
    modulo: i32,
}

impl Eval for CountInt {
    type Output = i32;

    fn eval(self, cx: &mut Cx) -> Result<i32> {
        let now = Count { steps: 0, up: self.trigger_increment, down: self.trigger_decrement };
        let (last, elapsed) =
            cx.recall::<Count>().map_or((now, 0.0), |(last, elapsed)| (*last, elapsed));
        let counts_levels = elapsed != 0.0 && !self.only_count_changes;
        let fires = |is: bool, was: bool| i32::from(is && (counts_levels || !was));
        let change = self.delta.wrapping_mul(fires(now.up, last.up) - fires(now.down, last.down));
        let steps = if self.trigger_reset { 0 } else { last.steps.wrapping_add(change) };
        cx.keep(Count { steps, ..now });
        let count = self.default_value.wrapping_add(steps);
        Ok(count.checked_rem(self.modulo).unwrap_or(count))
    }
}

#[derive(Clone, Copy)]
struct Count {
    steps: i32,
    up: bool,
    down: bool,
}
