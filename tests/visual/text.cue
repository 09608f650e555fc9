{"include": "_common.cue"}

// Only the bundled fonts: the system's differ from machine to machine.
{"show": {"op": "Text", "Size": 500}}
{"baseline": "default"}
{"show": {"op": "Text", "InputText": "Café déjà vu\nПривет, κόσμε\nAVA fi 0123", "FontPath": "Inter Light", "Size": 240}}
{"baseline": "lines"}
{"show": {"op": "Text", "InputText": "left\naligned", "FontPath": "Hack", "Size": 300, "Spacing": 20, "HorizontalAlign": "Left", "VerticalAlign": "Top", "Position": [-1.7, 0.9]}}
{"baseline": "corner"}
{"show": {"op": "Text", "InputText": "g", "Size": 4000, "Position": [0.6, 1.6]}}
{"baseline": "huge"}
{"show": {"op": "Group", "Commands": [
  {"op": "Layer2d", "Texture": "${photo}"},
  {"op": "Transform", "Rotation": [0, 45, 10], "Command": {"op": "Text", "Size": 450, "Color": "#ffe080", "Shadow": "#000000"}}
]}}
{"baseline": "turned-with-shadow"}

{"show": {"op": "Layer2d", "Texture": {"op": "LoadSvgAsTexture2D"}}}
{"baseline": "svg"}
{"show": {"op": "Layer2d", "Texture": {"op": "LoadSvgAsTexture2D", "SplitToLayers": true, "SelectLayerRange": [2, 3]}}}
{"baseline": "svg-layers"}

{"logs": {"errors": 0, "warnings": 0}}
