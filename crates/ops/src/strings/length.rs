use tiller_eval::{Halt, Result};

const MAX_TEXT_BYTES: usize = 16 << 20;

/// Refuses to make a huge text, which a short chain of operators that each double it soon would.
pub fn check_length(input: &str, bytes: usize) -> Result<()> {
    if bytes > MAX_TEXT_BYTES {
        return Err(Halt::invalid(
            input,
            format!("the text would be longer than {} MiB", MAX_TEXT_BYTES >> 20),
        ));
    }
    Ok(())
}
