use smallvec::SmallVec;
use tiller_graph::Type;

use crate::{Data, OutputData, Slot};

/// What one output can be: a [`Slot`] type, or an `Option` of one.
pub trait Output {
    const TYPE: Type;

    fn into_data(self) -> Data;
}

impl<T: Slot> Output for T {
    const TYPE: Type = T::TYPE;

    fn into_data(self) -> Data {
        Slot::into_data(self)
    }
}

impl<T: Slot> Output for Option<T> {
    const TYPE: Type = T::TYPE;

    fn into_data(self) -> Data {
        self.map_or(Data::None, Slot::into_data)
    }
}

/// All of an operator's outputs: one, or a tuple of up to four.
pub trait Outputs {
    const TYPES: &'static [Type];

    fn into_output_data(self) -> OutputData;
}

impl<T: Output> Outputs for T {
    const TYPES: &'static [Type] = &[T::TYPE];

    fn into_output_data(self) -> OutputData {
        SmallVec::from([self.into_data()])
    }
}

macro_rules! tuple_outputs {
    ($($part:ident $index:tt),*) => {
        impl<$($part: Output),*> Outputs for ($($part,)*) {
            const TYPES: &'static [Type] = &[$($part::TYPE),*];

            fn into_output_data(self) -> OutputData {
                SmallVec::from([$(self.$index.into_data()),*])
            }
        }
    };
}

tuple_outputs!(A 0, B 1);
tuple_outputs!(A 0, B 1, C 2);
tuple_outputs!(A 0, B 1, C 2, D 3);
