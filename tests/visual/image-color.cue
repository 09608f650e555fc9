{"include": "_common.cue"}

{"show": {"op": "Blend", "ImageA": "${photo}", "ImageB": {"op": "NGon", "Fill": "#ff4080c0"}}}
{"baseline": "blend"}
{"show": {"op": "Blend", "ImageA": "${photo}", "ImageB": {"op": "WorleyNoise"}, "BlendMode": "Overlay", "ScaleMode": "Fit"}}
{"baseline": "blend-overlay"}
{"show": {"op": "BlendWithMask", "ImageA": "${photo}", "ImageB": {"op": "CheckerBoard", "Scale": 0.2}, "Mask": {"op": "LinearGradient", "Width": 0.3}}}
{"baseline": "blend-with-mask"}
{"show": {"op": "ColorGrade", "Texture2d": "${photo}", "Gain": [0.7, 0.5, 0.3, 0.5], "PreSaturate": 0.5, "VignetteColor": [0, 0, 0, 0]}}
{"baseline": "color-grade"}
{"show": {"op": "AdjustColors", "Texture2d": "${photo}", "Hue": 120, "Contrast": 0.5, "Vignette": 1}}
{"baseline": "adjust-colors"}
{"show": {"op": "Tint", "Texture2d": "${photo}", "MapBlackTo": "#100040", "MapWhiteTo": "#ffe080"}}
{"baseline": "tint"}
{"show": {"op": "ChannelMixer", "Texture2d": "${photo}", "MultiplyR": [0, 0, 1, 0], "MultiplyB": [1, 0, 0, 0]}}
{"baseline": "channel-mixer"}
{"show": {"op": "RemapColor", "Image": "${photo}", "Mode": 0, "GradientSteps": 5}}
{"baseline": "remap-color"}
{"show": {"op": "ToneMapping", "Texture2d": "${photo}", "Exposure": 2}}
{"baseline": "tone-mapping"}
{"show": {"op": "ToneMapping", "Texture2d": "${photo}", "Mode": "Aces"}}
{"baseline": "tone-mapping-aces"}
{"show": {"op": "NormalMap", "LightMap": {"op": "RadialGradient"}, "Impact": 10}}
{"baseline": "normal-map"}
{"show": {"op": "CombineMaterialChannels", "Roughness": "${ramp}", "Metallic": {"op": "RadialGradient"}}}
{"baseline": "material-channels"}
{"show": {"op": "CompareImages", "Texture2d": "${photo}", "Texture2d2": {"op": "Tint", "Texture2d": "${photo}"}, "IntensityRange": 0.2}}
{"baseline": "compare-images"}
{"show": {"op": "PickTexture", "Input": ["${ramp}", "${photo}"], "Index": -1}}
{"baseline": "pick-texture"}

// Values worked out from the formulas, on a flat colour of (0.2, 0.4, 0.8).
{"let": {"flat": {"op": "CheckerBoard", "ColorA": [0.2, 0.4, 0.8, 1], "ColorB": [0.2, 0.4, 0.8, 1]}}}
{"each": [
  {"graph": {"op": "ColorGrade", "Texture2d": "${flat}"}, "gives": "#3366cc"},
  {"graph": {"op": "ColorGrade", "Texture2d": "${flat}", "Gamma": [0.25, 0.25, 0.25, 0.5]}, "gives": "#0a29a3"},
  {"graph": {"op": "AdjustColors", "Texture2d": "${flat}"}, "gives": "#3366cc"},
  {"graph": {"op": "AdjustColors", "Texture2d": "${flat}", "Hue": 120}, "gives": "#cc3366"},
  {"graph": {"op": "RemapColor", "Image": "${flat}"}, "gives": "#3366cc"},
  {"graph": {"op": "ToneMapping", "Texture2d": "${flat}", "Mode": "Reinhard"}, "gives": "#2b4971"},
  {"graph": {"op": "Blend", "ImageA": "${flat}", "ImageB": "${flat}", "BlendMode": "Multiply"}, "gives": "#0a29a3"},
  // A transparent red must not tint what is laid over it.
  {"graph": {"op": "Blend", "ImageA": "${flat}", "ColorA": [5, 0, 0, 0], "ImageB": "${flat}", "ColorB": [1, 1, 1, 0.5]}, "gives": "#3366cc80"},
  // The four layers, of 0.5² each, sum to the colour itself.
  {"graph": {"op": "Glow", "Texture": "${flat}", "Color": [0.25, 0.25, 0.25, 1]}, "gives": "#4080ff"},
  // The levels' shares sum to 1, and luma 0.386 is 0.136 over the threshold.
  {"graph": {"op": "Bloom", "Image": "${flat}", "Intensity": 1}, "gives": "#3a74e8"}
], "as": "case", "do": [
  {"show": "${case.graph}"},
  {"picture": {"pixels": [{"at": [80, 45], "color": "${case.gives}", "within": 2}]}}
]}

{"logs": {"errors": 0, "warnings": 0}}
