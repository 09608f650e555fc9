{"include": "_common.cue"}

{"show": {"op": "SetMaterial", "SubTree": "${drawnBall}", "BaseColor": "#d04030", "Roughness": 0.9}}
{"baseline": "rough"}
{"show": {"op": "SetMaterial", "SubTree": "${drawnBall}", "BaseColor": "#d04030", "Roughness": 0.1}}
{"baseline": "glossy"}
{"show": {"op": "SetMaterial", "SubTree": "${drawnBall}", "BaseColor": "#ffd080", "Metal": 1}}
{"baseline": "metal"}
{"show": {"op": "SetMaterial", "SubTree": "${drawnBall}", "BaseColorMap": "${photo}"}}
{"baseline": "color-map"}
{"show": {"op": "SetMaterial", "SubTree": "${drawnBall}", "BaseColor": "#000000", "EmissiveColor": "#2060ff"}}
{"baseline": "emissive"}
{"show": {"op": "PointLight", "Command": "${drawnBall}", "Position": [1.2, 0.8, 1.2], "Color": "#60ff80", "Intensity": 2}}
{"baseline": "point-light"}
{"show": {"op": "SetFog", "Command": {"op": "Transform", "Command": "${drawnCube}", "Scale": [2, 1, 2]}, "Distance": 3, "Color": "#4060a0"}}
{"baseline": "fog"}
{"show": {"op": "SetEnvironment", "SubTree": {"op": "SetMaterial", "SubTree": "${drawnBall}", "Metal": 1, "Roughness": 0.05}, "Texture": {"op": "TextureToCubeMap", "Image": "${photo}", "Resolution": 128}}}
{"baseline": "environment"}
{"show": {"op": "SetEnvironment", "SubTree": "${drawnBall}", "Exposure": 0.8, "Orientation": 0.1}}
{"baseline": "studio"}

{"logs": {"errors": 0, "warnings": 0}}
