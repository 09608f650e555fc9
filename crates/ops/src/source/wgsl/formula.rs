//! Arithmetic on an operator's inputs, for the size of its output.

const MAX_LENGTH: usize = 400;

/// Numbers and names joined by `+ - * /`, parentheses, `min(a, b)` and `max(a, b)`. `V` is what a name stands for.
pub enum Formula<V> {
    Number(f64),
    Variable(V),
    Binary(fn(f64, f64) -> f64, Box<[Formula<V>; 2]>),
}

impl<V> Formula<V> {
    /// The error completes a sentence about the annotation that holds `text`.
    pub fn parse(text: &str, variable: &dyn Fn(&str) -> Option<V>) -> Result<Self, String> {
        if text.len() > MAX_LENGTH {
            return Err(format!("is longer than {MAX_LENGTH} characters"));
        }
        let mut parser = Parser { rest: text, variable };
        let formula = parser.sum()?;
        if parser.rest.trim().is_empty() {
            Ok(formula)
        } else {
            Err(parser.expected("an operator"))
        }
    }

    pub fn eval(&self, variable: &dyn Fn(&V) -> f64) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Variable(name) => variable(name),
            Self::Binary(operator, operands) => {
                operator(operands[0].eval(variable), operands[1].eval(variable))
            }
        }
    }
}

struct Parser<'a, V> {
    rest: &'a str,
    variable: &'a dyn Fn(&str) -> Option<V>,
}

type Operator = (char, fn(f64, f64) -> f64);

impl<V> Parser<'_, V> {
    fn sum(&mut self) -> Result<Formula<V>, String> {
        self.chain([('+', |a, b| a + b), ('-', |a, b| a - b)], Self::product)
    }

    fn product(&mut self) -> Result<Formula<V>, String> {
        self.chain([('*', |a, b| a * b), ('/', |a, b| a / b)], Self::operand)
    }

    fn chain(
        &mut self,
        operators: [Operator; 2],
        part: fn(&mut Self) -> Result<Formula<V>, String>,
    ) -> Result<Formula<V>, String> {
        let mut left = part(self)?;
        while let Some((_, operator)) = operators.into_iter().find(|(sign, _)| self.skip(*sign)) {
            left = Formula::Binary(operator, Box::new([left, part(self)?]));
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Formula<V>, String> {
        if self.skip('(') {
            return self.sum_until(')');
        }
        let length = self
            .rest
            .find(|c: char| !c.is_alphanumeric() && !"_.".contains(c))
            .unwrap_or(self.rest.len());
        let word;
        (word, self.rest) = self.rest.split_at(length);
        match word {
            "" => Err(self.expected("a number or a name")),
            "min" | "max" if self.skip('(') => {
                let operands = Box::new([self.sum_until(',')?, self.sum_until(')')?]);
                Ok(Formula::Binary(if word == "min" { f64::min } else { f64::max }, operands))
            }
            _ => ((self.variable)(word)
                .map(Formula::Variable)
                .or_else(|| word.parse().ok().map(Formula::Number)))
            .ok_or_else(|| {
                format!(
                    "names `{word}`, which is not a number, a points input or a part of a vector"
                )
            }),
        }
    }

    fn sum_until(&mut self, end: char) -> Result<Formula<V>, String> {
        let sum = self.sum()?;
        if self.skip(end) { Ok(sum) } else { Err(self.expected(&format!("`{end}`"))) }
    }

    fn skip(&mut self, sign: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn expected(&self, what: &str) -> String {
        match self.rest {
            "" => format!("ends where {what} should follow"),
            rest => format!("needs {what} at `{rest}`"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn eval(text: &str) -> Result<f64, String> {
        Ok(Formula::parse(text, &|name| (name == "A.x").then_some(5.0))?.eval(&|value| *value))
    }

    #[test]
    fn follows_precedence_and_names_what_is_wrong() {
        assert_eq!(eval("1 + 2 * (A.x - 1) / 4 - max(1, min(2.5, 9))"), Ok(0.5));
        assert_eq!(eval("8 - 2 - 1"), Ok(5.0));
        assert!(eval("2 * B").unwrap_err().contains("`B`"));
        assert_eq!(eval("(1"), Err("ends where `)` should follow".into()));
        assert_eq!(eval("1 2"), Err("needs an operator at `2`".into()));
    }
}
