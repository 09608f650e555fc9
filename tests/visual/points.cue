{"include": "_common.cue"}

{"show": {"op": "DrawMeshAtPoints", "GPoints": "${line}", "Mesh": "${ball}", "Size": 0.15}}
{"baseline": "line"}
{"show": {"op": "DrawMeshAtPoints", "GPoints": {"op": "TransformPoints", "Points": "${line}", "Rotation": [0, 0, 30]}, "Mesh": "${cube}", "Size": 0.2}}
{"baseline": "transform"}

{"logs": {"errors": 0, "warnings": 0}}
