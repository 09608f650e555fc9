// What every family's cue starts with: small pictures, and a few things to draw.
{"defaults": {"size": [160, 90]}}
{"let": {
  "photo": {"op": "LoadImage"},
  "ramp": {"op": "LinearGradient", "Rotate": 30},
  "cube": {"op": "CubeMesh", "Rotation": [25, 35, 0]},
  "ball": {"op": "SphereMesh", "Radius": 0.8},
  "ring": {"op": "RadialPoints", "Count": 24, "Radius": 0.7},
  "sheet": {"op": "GridPoints", "CountX": 21, "CountY": 11, "CountZ": 1, "Scale": 0.16},
  "line": {"op": "LinePoints", "Count": 7, "Length": 2.4}
}}
{"let": {
  "drawnCube": {"op": "DrawMesh", "Mesh": "${cube}", "Color": "#ffa040"},
  "drawnBall": {"op": "DrawMesh", "Mesh": "${ball}"}
}}
