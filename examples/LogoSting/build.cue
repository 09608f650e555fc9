// A six-second logo sting on transparency: SVG layers, text, eased keys and glow.
{"method": "newProject", "name": "LogoSting"}
{"write": "LogoSting/assets/mark.svg", "from": "mark.svg"}
{"method": "openProject", "name": "LogoSting"}

// Each shape of the drawing is a picture of its own, so that it can move on its own.
{"each": [["ring", 0], ["mainsail", 1], ["jib", 2], ["hull", 3]], "as": "part", "do": [
  {"add": {"op": "LoadSvgAsTexture2D", "name": "${part[0]} art", "Path": "assets/mark.svg", "Resolution": [1024, 1024],
           "SplitToLayers": true, "SelectLayerRange": ["${part[1]}", "${part[1]}"]}}
]}

// The ring is drawn on by a mask that runs around it. The sails grow from their feet.
{"add": {"op": "Group", "name": "mark", "Commands": [
  {"op": "Layer2d", "name": "ring", "Texture":
    {"op": "Blend", "BlendMode": "UseImageA_RGB", "AlphaMode": "Multiply", "GenerateMips": true, "ImageA": {"ref": "ring art"},
     "ImageB": {"op": "RadialGradient", "name": "sweep", "PolarOrientation": true, "Resolution": [512, 512], "Gradient": {"Steps": [
       {"NormalizedPosition": 0.97, "Color": "#ffffff"}, {"NormalizedPosition": 1, "Color": "#ffffff00"}]}}}},
  {"op": "Group", "name": "boat", "Commands": [
    {"op": "Transform", "name": "hull", "Pivot": [0, -0.37, 0], "Command": {"op": "Layer2d", "Texture": {"ref": "hull art"}}},
    {"op": "Transform", "name": "mainsail", "Pivot": [0, -0.28, 0], "Command": {"op": "Layer2d", "Texture": {"ref": "mainsail art"}}},
    {"op": "Transform", "name": "jib", "Pivot": [-0.12, -0.28, 0], "Command": {"op": "Layer2d", "Texture": {"ref": "jib art"}}}
  ]}
]}}

// The words slide out from behind the mark, through a soft mask that travels with it.
{"add": {"op": "Blend", "name": "words", "BlendMode": "UseImageA_RGB", "AlphaMode": "Multiply",
  "ImageB": {"op": "LinearGradient", "name": "mask", "Width": 0.03, "Gradient": {"Steps": [
    {"NormalizedPosition": 0, "Color": "#ffffff00"}, {"NormalizedPosition": 1, "Color": "#ffffff"}]}},
  "ImageA": {"op": "RenderTarget", "ClearColor": "#00000000", "Multisampling": "No_MSAA", "Command": {"op": "Group", "Commands": [
    {"op": "Text", "name": "title", "InputText": "Tiller", "FontPath": "Inter Bold", "Size": 290, "Spacing": -2,
     "HorizontalAlign": "Left"},
    {"op": "Text", "name": "tagline", "InputText": "GRAPHICS YOU CAN STEER", "FontPath": "Inter Medium", "Size": 42,
     "HorizontalAlign": "Left", "Position": [-0.09, -0.24]}
  ]}}}}

{"add": {"op": "RenderTarget", "name": "crisp", "ClearColor": "#00000000", "Multisampling": "No_MSAA", "Command":
  {"op": "Group", "name": "logo", "Commands": [{"op": "Layer2d", "Texture": {"ref": "words"}}, {"ref": "mark"}]}}}

// The glow goes behind the logo, which so keeps its colours.
{"add": {"op": "Blend", "name": "picture", "ImageB": {"ref": "crisp"}, "ImageA":
  {"op": "Glow", "name": "glow", "Radius": 1.4, "Intensity": 0.6, "Texture": {"ref": "crisp"}}}}

{"let": {"tracks": [
  ["sweep", "Width", [[0, 0.001], [0.45, 0.72], [1.1, 1.04]]],
  ["ring", "Rotate", [[0, 140], [0.45, 40], [1.3, 0]]],
  ["hull", "Scale", [[0.3, [0, 0, 1]], [0.6, [1.12, 1, 1]], [0.85, [1, 1, 1]]]],
  ["mainsail", "Scale", [[0.5, [0.3, 0, 1]], [0.82, [1, 1.12, 1]], [1.1, [1, 1, 1]]]],
  ["jib", "Scale", [[0.65, [0.3, 0, 1]], [0.97, [1, 1.15, 1]], [1.25, [1, 1, 1]]]],
  ["boat", "Rotation", [[1.4, [0, 0, 0]], [1.85, [0, 0, -13]], [2.5, [0, 0, 6]], [3.3, [0, 0, -3]], [4.2, [0, 0, 1]], [5, [0, 0, 0]]]],
  ["mark", "UniformScale", [[0, 0.42], [0.9, 0.6], [1.45, 0.6], [2.2, 0.42]]],
  ["mark", "Translation", [[1.45, [0, 0, 0]], [1.85, [-0.54, 0, 0]], [2.5, [-0.7, 0, 0]]]],
  ["mask", "Center", [[1.45, [0.3, 0]], [1.85, [-0.02, 0]], [2.5, [-0.12, 0]]]],
  ["title", "Position", [[1.45, [-0.9, 0.07]], [1.9, [-0.3, 0.07]], [2.6, [-0.12, 0.07]]]],
  ["tagline", "Color", [[2.2, "#7fe3ee00"], [2.9, "#7fe3ee"]]],
  ["tagline", "Spacing", [[2.2, 0], [2.7, 7], [4, 10]]],
  ["glow", "Color", [[0.5, "#ffffff40"], [1, "#ffffffa0"], [2.2, "#5080ff50"], [5, "#5080ff50"], [5.4, "#70a8ffa0"]]],
  ["logo", "UniformScale", [[1.5, 1.1], [5.2, 1.18], [6, 0.95]]],
  ["logo", "Color", [[0, "#ffffff00"], [0.1, "#ffffff"], [5.35, "#ffffff"], [6, "#ffffff00"]]]
]}}
{"include": "../_animate.cue"}
{"include": "../_save.cue"}
