//! Texts.

mod change_case;
mod combine_strings;
mod float_to_string;
mod int_to_string;
mod length;
mod number_format;
mod pick_string;
mod pick_string_from_list;
mod pick_string_part;
mod string;
mod time_to_string;

use tiller_eval::Library;

const CATEGORY: &str = "strings";

pub fn register(library: &mut Library) {
    library
        .add::<change_case::ChangeCase>(CATEGORY)
        .add::<combine_strings::CombineStrings>(CATEGORY)
        .add::<float_to_string::FloatToString>(CATEGORY)
        .add::<int_to_string::IntToString>(CATEGORY)
        .add::<pick_string::PickString>(CATEGORY)
        .add::<pick_string_from_list::PickStringFromList>(CATEGORY)
        .add::<pick_string_part::PickStringPart>(CATEGORY)
        .add::<string::StringValue>(CATEGORY)
        .add::<time_to_string::TimeToString>(CATEGORY);
}
