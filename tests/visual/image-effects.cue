{"include": "_common.cue"}
{"let": {
  "logo": {"op": "NGon", "Sides": 5, "Radius": 0.15, "Curvature": -1.5, "Feather": 0, "Fill": "#40c0ff"},
  "spots": {"op": "Raster", "Scale": 1.2, "DotSize": 0.08, "LineRatio": -1, "Color": "#ffe0a0", "Background": "#000000"},
  "swinging": {"op": "Transform", "Command": "${drawnCube}", "UniformScale": 0.5, "Translation": {"op": "OscillateVec3", "Period": [0.1, 0.15, 1], "Amplitude": [1, 0.5, 0]}}
}}

{"show": {"op": "Glow", "Texture": {"op": "RenderTarget", "Command": "${drawnCube}"}, "Radius": 6}}
{"baseline": "glow"}
{"show": {"op": "Glow", "Texture": "${logo}", "Radius": 5}}
{"baseline": "glow-transparent"}
{"show": {"op": "Glow", "Texture": "${logo}", "Radius": 5, "BlendMode": "Normal", "Color": "#ff4080"}}
{"baseline": "glow-normal"}
{"show": {"op": "Bloom", "Image": "${spots}"}}
{"baseline": "bloom"}
{"show": {"op": "Bloom", "Image": "${logo}"}}
{"baseline": "bloom-transparent"}
{"show": {"op": "StarGlowStreaks", "Image": "${spots}", "Brightness": 30}}
{"baseline": "star-glow-streaks"}
{"show": {"op": "DirectionalBlur", "Image": "${logo}", "Angle": 30, "RefinementPass": true}}
{"baseline": "directional-blur"}
{"show": {"op": "Displace", "Image": "${photo}", "DisplaceMap": {"op": "FractalNoise"}, "Displacement": 0.1}}
{"baseline": "displace"}
{"show": {"op": "DetectEdges", "Image": "${photo}", "SampleRadius": 3}}
{"baseline": "detect-edges"}
{"show": {"op": "Sharpen", "Image": "${photo}", "SampleRadius": 4}}
{"baseline": "sharpen"}
{"show": {"op": "TransformImage", "Image": "${photo}", "Offset": [0.2, 0.2], "Rotation": 20, "Scale": 0.5, "WrapMode": "Border"}}
{"baseline": "transform-image"}
{"show": {"op": "MirrorRepeat", "Image": "${photo}", "Width": 0.4, "RotateMirror": 20, "ShadeAmount": 0.3}}
{"baseline": "mirror-repeat"}
{"show": {"op": "Crop", "Texture2d": "${photo}", "LeftRight": [200, -40], "TopBottom": [-20, 60], "PaddingColor": "#ff4080"}}
{"baseline": "crop"}
{"show": {"op": "Pixelate", "Image": "${photo}", "TileAmount": [16, 9], "Shape": {"op": "Blob", "Scale": 0.9, "Feather": 0, "Resolution": [64, 64]}}}
{"baseline": "pixelate"}
{"show": {"op": "ChromaticAbberation", "Image": "${spots}", "SampleCount": 12}}
{"baseline": "chromatic-abberation"}
{"show": {"op": "AsciiRender", "ImageA": "${photo}", "ScaleFactor": 5, "MixInColors": 0.5, "FilterCharacters": ".:+oO#@"}}
{"baseline": "ascii-render"}
{"show": {"op": "RenderWithMotionBlur", "Texture": {"op": "RenderTarget", "Command": "${swinging}"}, "Passes": 8, "Strength": 3}}
{"baseline": "motion-blur"}
{"show": {"op": "AdvancedFeedback", "Command": ["${swinging}"], "ShiftHue": 5, "Displacement": 2, "Twist": 90}}
{"baseline": "advanced-feedback", "time": 1}

// Inputs that show only on a large picture, or on one brighter than white.
{"show": {"op": "Glow", "name": "glow", "Texture": "${spots}", "Radius": 1, "Intensity": 1}}
{"snapshot": "fine", "size": [640, 360]}
{"method": "setInput", "childId": "glow", "inputName": "Samples", "value": 1}
{"picture": {"changed": "fine"}, "size": [640, 360]}
{"show": {"op": "Bloom", "name": "bloom", "Image": {"op": "Blob", "Scale": 0.2, "Color": [9, 9, 9, 1]}}}
{"snapshot": "blazing"}
{"method": "setInput", "childId": "bloom", "inputName": "Clamp", "value": true}
{"picture": {"changed": "blazing"}}

// Effects that need depth.
{"add": {"op": "RenderTarget", "name": "scene", "Command": {"op": "Group", "Commands": [
  {"op": "Transform", "Command": "${drawnCube}", "UniformScale": 0.7},
  {"op": "Transform", "Command": "${drawnBall}", "Translation": [0.7, 0, -0.6]},
  {"op": "Transform", "Command": "${drawnBall}", "Translation": [-0.55, -0.2, 1.2], "UniformScale": 0.3}
]}}}
{"let": {"color": {"ref": "scene"}, "depth": {"ref": "scene", "output": "DepthBuffer"}}}
{"show": {"op": "DepthOfField", "TextureBuffer": "${color}", "DepthBuffer": "${depth}", "FocusDistance": 2.1, "Amount": 2}}
{"baseline": "depth-of-field"}
{"show": {"op": "SSAO", "Texture2d": "${color}", "DepthBuffer": "${depth}", "Size": 20, "MixOriginal": 0.3}}
{"baseline": "ssao"}
{"show": {"op": "GodRays", "Image": "${color}", "DepthBuffer": "${depth}", "LightPosition": [-0.6, 1.4, -3]}}
{"baseline": "god-rays"}

{"logs": {"errors": 0, "warnings": 0}}
