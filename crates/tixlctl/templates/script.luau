--- Swings a number back and forth.

-- Slot types: number, Int, boolean, string, vector, Vector2, Vector4, Color, {number}, {string}, {Point}, Mesh.
-- A point is { position = vector.create(x, y, z), color = { r, g, b } }; a mesh is { positions = {...}, indices = {...} }.
type Inputs = {
    --- How far to swing. @default(1) @range(0, 10)
    Amount: number,
}

type Outputs = {
    --- The value now.
    Result: number,
}

-- `context` has seconds, bars and resolution. `print` writes to the log.
return function(input: Inputs, context): Outputs
    return { Result = input.Amount * math.cos(context.seconds) }
end
