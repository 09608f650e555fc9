use std::marker::PhantomData;

use smallvec::SmallVec;
use tiller_graph::{InputDef, SlotId};

use crate::evaluator::NodeId;
use crate::{Data, Halt, Result, Slot, StatusCode};

/// One thing that feeds an input.
#[derive(Clone)]
pub(crate) enum Item {
    Ready(Data),
    /// An output that has not been pulled.
    Output(NodeId, SlotId),
}

impl Item {
    fn data(&self) -> &Data {
        match self {
            Self::Ready(data) => data,
            Self::Output(..) => &Data::None,
        }
    }
}

/// Everything that feeds one input.
#[derive(Default)]
pub struct Argument {
    pub(crate) items: SmallVec<Item, 1>,
    /// Wired or keyframed, as opposed to holding a constant.
    pub(crate) driven: bool,
    /// The value stored under a wire, which stands in when the wire brings nothing.
    pub(crate) stored: Data,
}

impl Argument {
    pub(crate) fn first(&self) -> &Data {
        self.items.first().map(Item::data).filter(|data| !data.is_none()).unwrap_or(&self.stored)
    }
}

/// An operator's inputs, by their position in its signature.
pub struct Inputs<'a> {
    pub(crate) definitions: &'a [InputDef],
    pub(crate) arguments: &'a [Argument],
}

impl Inputs<'_> {
    /// The input as any [`Input`] type.
    pub fn get<T: Input>(&self, index: usize) -> Result<T> {
        let input = self.arguments.get(index).zip(self.definitions.get(index));
        let (argument, definition) =
            input.ok_or_else(|| Halt::error(StatusCode::Internal, "no such input"))?;
        T::take(argument, definition)
    }

    /// Whether the input is wired or keyframed.
    pub fn is_driven(&self, index: usize) -> bool {
        self.arguments.get(index).is_some_and(|argument| argument.driven)
    }

    /// The input whatever its type. Where a wire brings nothing, this is the input's default.
    pub fn data(&self, index: usize) -> Data {
        match self.arguments.get(index).map(Argument::first) {
            Some(data) if !data.is_none() => data.clone(),
            _ => {
                self.definitions.get(index).map_or(Data::None, |input| input.default.clone().into())
            }
        }
    }
}

/// A type that an operator's field can have. With `T` any [`Slot`] type:
///
/// | Field | Meaning |
/// |---|---|
/// | `T` | The value. A texture, mesh or other resource is required: without one the operator does not run |
/// | `Option<T>` | `Some` only when wired or keyframed |
/// | `Sourced<T>` | The value, and whether it is wired or keyframed |
/// | `Vec<T>` | A multi-input, in wire order |
/// | `Lazy<T>`, `Vec<Lazy<T>>` | Evaluated only if the operator pulls it, under a context of its choosing |
pub trait Input: Sized {
    type Slot: Slot;
    const MULTI: bool = false;
    const LAZY: bool = false;

    #[doc(hidden)]
    fn take(argument: &Argument, definition: &InputDef) -> Result<Self>;
}

impl<T: Slot> Input for T {
    type Slot = T;

    fn take(argument: &Argument, definition: &InputDef) -> Result<Self> {
        let value = T::from_data(argument.first())
            .or_else(|| T::from_data(&definition.default.clone().into()));
        value.or_else(T::zero).ok_or_else(|| {
            if argument.driven { Halt::Empty } else { Halt::unwired(&definition.name) }
        })
    }
}

impl<T: Slot> Input for Option<T> {
    type Slot = T;

    fn take(argument: &Argument, _: &InputDef) -> Result<Self> {
        Ok(T::from_data(argument.first()).filter(|_| argument.driven))
    }
}

impl<T: Slot> Input for Vec<T> {
    type Slot = T;
    const MULTI: bool = true;

    fn take(argument: &Argument, _: &InputDef) -> Result<Self> {
        Ok(argument.items.iter().filter_map(|item| T::from_data(item.data())).collect())
    }
}

/// An input that is evaluated when the operator pulls it through its [`Cx`](crate::Cx).
pub struct Lazy<T> {
    pub(crate) item: Item,
    carries: PhantomData<fn() -> T>,
}

impl<T> Lazy<T> {
    fn new(item: Item) -> Self {
        Self { item, carries: PhantomData }
    }

    pub fn is_wired(&self) -> bool {
        matches!(self.item, Item::Output(..))
    }
}

impl<T: Slot> Input for Lazy<T> {
    type Slot = T;
    const LAZY: bool = true;

    fn take(argument: &Argument, _: &InputDef) -> Result<Self> {
        Ok(Self::new(argument.items.first().cloned().unwrap_or(Item::Ready(Data::None))))
    }
}

impl<T: Slot> Input for Vec<Lazy<T>> {
    type Slot = T;
    const MULTI: bool = true;
    const LAZY: bool = true;

    fn take(argument: &Argument, _: &InputDef) -> Result<Self> {
        Ok(argument.items.iter().cloned().map(Lazy::new).collect())
    }
}

/// A value, and whether it comes from a wire or keyframes.
pub struct Sourced<T> {
    pub value: T,
    pub is_driven: bool,
}

impl<T: Slot> Input for Sourced<T> {
    type Slot = T;

    fn take(argument: &Argument, definition: &InputDef) -> Result<Self> {
        Ok(Self { value: T::take(argument, definition)?, is_driven: argument.driven })
    }
}
