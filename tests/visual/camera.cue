{"include": "_common.cue"}

{"show": {"op": "Camera", "Command": "${drawnCube}", "Position": [1.5, 1.5, 2]}}
{"baseline": "perspective"}
{"show": {"op": "Camera", "Command": "${drawnCube}", "Position": [0, 0, 1.2], "FieldOfView": 100}}
{"baseline": "wide"}
{"show": {"op": "Camera", "Command": "${drawnCube}", "Roll": 30}}
{"baseline": "roll"}
{"show": {"op": "Camera", "Command": "${drawnCube}", "LensShift": [0.4, 0]}}
{"baseline": "lens-shift"}
{"show": {"op": "OrthographicCamera", "Command": "${drawnCube}", "Scale": 2}}
{"baseline": "orthographic"}
{"show": {"op": "OrbitCamera", "Command": "${drawnCube}"}}
{"baseline": "orbit"}

{"logs": {"errors": 0, "warnings": 0}}
