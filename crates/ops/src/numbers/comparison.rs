use tiller_eval::Choice;

#[derive(Choice, Clone, Copy, PartialEq)]
pub enum Comparison {
    #[choice(name = "IsSmaller")]
    Smaller,
    #[choice(name = "IsEqual")]
    Equal,
    #[choice(name = "IsLarger")]
    Larger,
    #[choice(name = "IsNotEqual")]
    NotEqual,
}

impl Comparison {
    pub fn holds<T: PartialOrd>(self, left: T, right: T, is_equal: bool) -> bool {
        match self {
            Self::Smaller => left < right,
            Self::Equal => is_equal,
            Self::Larger => left > right,
            Self::NotEqual => !is_equal,
        }
    }
}
