{"include": "_common.cue"}

{"show": {"op": "Blob"}}
{"baseline": "blob"}
{"show": {"op": "Blob", "Image": "${photo}", "Stretch": [2, 0.7], "Rotate": 30, "Feather": 0.1, "Color": "#ff4080", "BlendMode": "Screen"}}
{"baseline": "blob-over"}
{"show": {"op": "_BlobOld", "Size": [0.6, 0.1], "Feather": 0.3, "Round": 0.3, "Position": [0.2, 0.1]}}
{"baseline": "blob-old"}
{"show": {"op": "RoundedRect"}}
{"baseline": "rounded-rect"}
{"show": {"op": "RoundedRect", "Image": "${photo}", "Stretch": [2, 1], "Rotate": 15, "Stroke": 0.1, "StrokeColor": "#ff4080", "Color": "#00000080", "Position": [0.2, 0.1]}}
{"baseline": "rounded-rect-stroke"}
{"show": {"op": "NGon"}}
{"baseline": "ngon"}
{"show": {"op": "NGon", "Sides": 5, "Curvature": -1.5, "Feather": 0, "Fill": "#ffc040"}}
{"baseline": "ngon-star"}
{"show": {"op": "NGon", "Sides": 6, "Round": 0.4, "Radius": 0.4, "Feather": 0}}
{"baseline": "ngon-round"}
{"show": {"op": "RadialGradient"}}
{"baseline": "radial-gradient"}
{"show": {"op": "RadialGradient", "PolarOrientation": true, "Center": [0.3, 0.2]}}
{"baseline": "radial-gradient-polar"}
{"show": {"op": "CheckerBoard", "Scale": 0.4}}
{"baseline": "checker-board"}
{"show": {"op": "FractalNoise"}}
{"baseline": "fractal-noise"}
{"show": {"op": "_FractalNoiseOld"}}
{"baseline": "fractal-noise-old"}
{"show": {"op": "_FractalNoiseOld", "Method": 2, "Scale": 0.2}}
{"baseline": "fractal-noise-normals"}
{"show": {"op": "WorleyNoise"}}
{"baseline": "worley-noise"}
{"show": {"op": "WorleyNoise", "Method": 3}}
{"baseline": "worley-noise-borders"}
{"show": {"op": "Grain", "Image": "${photo}", "Amount": 0.15, "Scale": 6}}
{"baseline": "grain"}
{"show": {"op": "Raster", "Scale": 1, "Background": "#000000"}}
{"baseline": "raster"}
{"show": {"op": "Raster", "Image": "${photo}", "Scale": 1, "Rotate": 45, "DotSize": 0, "LineRatio": -1, "RedToDotSize": 0.5, "MixOriginal": 0, "Background": "#000000"}}
{"baseline": "raster-halftone"}
{"show": {"op": "ZollnerPattern"}}
{"baseline": "zollner-pattern"}
{"show": {"op": "RyojiPattern1"}}
{"baseline": "ryoji-pattern"}

{"logs": {"errors": 0, "warnings": 0}}
