--- Points in a honeycomb on the floor, lifted and coloured by a wave that spreads from the middle.

type Inputs = {
    --- One whole wave passes from 0 to 1.
    Phase: number,
    --- Cells from the middle to the edge. @default(21) @range(1, 40)
    Rings: Int,
    --- The distance between neighbours. @default(0.3)
    Spacing: number,
    --- From the troughs to the crests.
    Colors: Gradient,
}

type Outputs = { Points: {Point} }

return function(input: Inputs): Outputs
    local points, rings = {}, input.Rings
    for row = -rings, rings do
        for column = math.max(-rings, -rings - row), math.min(rings, rings - row) do
            local x = input.Spacing * (column + row / 2)
            local z = input.Spacing * row * math.sqrt(3) / 2
            local distance = math.sqrt(x * x + z * z)
            local lag = 0.5 * math.noise(2.3 * x, 2.3 * z)
            local wave = 0.5 + 0.5 * math.cos(2.6 * distance + lag - 2 * math.pi * input.Phase)
            local height = wave / (1 + 0.1 * distance * distance)
            table.insert(points, { position = vector.create(x, 0.7 * height, z), color = input.Colors(height) })
        end
    end
    return { Points = points }
end
