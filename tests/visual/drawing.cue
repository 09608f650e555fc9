{"include": "_common.cue"}

{"show": {"op": "Transform", "Command": "${drawnCube}", "Translation": [0.8, 0.2, 0], "Rotation": [0, 0, 20], "UniformScale": 0.6}}
{"baseline": "transform"}
{"show": {"op": "Group", "Commands": ["${drawnCube}", {"op": "DrawMesh", "Mesh": {"op": "SphereMesh", "Radius": 0.62}}], "Color": "#c0d0ff"}}
{"baseline": "group"}
{"show": {"op": "SpreadLayout", "Commands": ["${drawnCube}", "${drawnBall}", "${drawnCube}"], "Spread": [2.2, 0, 0], "UniformScale": 0.45}}
{"baseline": "spread"}
{"show": {"op": "DrawQuad", "Texture": "${photo}", "Width": 1.2, "Height": 0.7}}
{"baseline": "quad"}
{"show": {"op": "DrawScreenQuad", "Texture": "${photo}", "Width": 0.5, "Height": 0.5, "Position": [0.3, 0.2]}}
{"baseline": "screen-quad"}
{"show": {"op": "Layer2d", "Texture": "${photo}", "Rotate": 15, "Scale": 0.6}}
{"baseline": "layer"}
{"show": {"op": "Group", "Commands": [{"op": "Layer2d", "Texture": "${photo}", "EnableDepthTest": false}, {"op": "Layer2d", "Texture": "${ramp}", "Scale": 0.7, "BlendMode": "Additive"}]}}
{"baseline": "layer-additive"}
{"show": {"op": "Group", "Commands": [{"op": "Layer2d", "Texture": "${photo}", "EnableDepthTest": false}, {"op": "Layer2d", "Texture": "${ramp}", "Scale": 0.7, "BlendMode": "Multiply"}]}}
{"baseline": "layer-multiply"}
{"show": {"op": "Locator", "Visibility": "On", "Thickness": 0.05}}
{"baseline": "locator"}
{"show": {"op": "Group", "Commands": [{"op": "SliceViewPort", "SubGraph": "${drawnCube}", "CellCounts": [2, 1]}, {"op": "SliceViewPort", "SubGraph": "${drawnBall}", "CellCounts": [2, 1], "CellIndex": 1}]}}
{"baseline": "slice"}
{"show": {"op": "RenderTarget", "Command": "${drawnCube}", "ClearColor": "#203050"}}
{"baseline": "target"}
{"show": {"op": "RenderTarget", "Command": "${drawnCube}", "ClearColor": "#00000000"}}
{"baseline": "target-transparent"}
{"show": {"op": "RenderTarget", "Command": "${drawnCube}", "Resolution": [32, 18], "Multisampling": 1}}
{"baseline": "target-small"}

// White on transparency, drawn on white, leaves no dark outline: enlarged, or shrunk through its mip levels.
{"show": {"op": "Layer2d"}}
{"snapshot": "white"}
{"each": [[32, 18], [700, 394]], "as": "size", "do": [
  {"show": {"op": "Group", "Commands": [{"op": "Layer2d"}, {"op": "Layer2d", "Scale": 0.8, "Texture":
    {"op": "RenderTarget", "ClearColor": "#00000000", "Resolution": "${size}", "GenerateMips": true, "Command": {"op": "Text", "Size": 500}}}]}},
  {"picture": {"unchanged": "white"}}
]}

{"logs": {"errors": 0, "warnings": 0}}
