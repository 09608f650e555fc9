--- Counts é.
type Inputs = {
    --- Where to start. @default(10) @range(0, 20) @unit(seconds)
    From: number,
    Tint: Color, --- @default(#00ff00)
    --- @default("a, (b")
    Text: string;
    --[[ a list ]] List: { number },
    Shape: Mesh?,
}
type Outputs = { Left: number }
return function(input) return { Left = input.From } end
