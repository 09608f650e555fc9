{"include": "_common.cue"}

{"show": {"op": "LinearGradient"}}
{"baseline": "linear-gradient"}
{"show": {"op": "LinearGradient", "Rotate": 30, "Width": 0.3, "Repeat": true, "PingPong": true}}
{"baseline": "linear-gradient-repeat"}
{"show": {"op": "LinearGradient", "Image": "${photo}", "BlendMode": "Multiply"}}
{"baseline": "linear-gradient-over"}
{"show": {"op": "Blur", "Image": {"op": "RenderTarget", "Command": "${drawnCube}"}, "Size": 2}}
{"baseline": "blur"}
{"show": {"op": "Blur", "Image": {"op": "RenderTarget", "Command": "${drawnCube}"}, "Size": 12}}
{"baseline": "blur-wide"}

{"logs": {"errors": 0, "warnings": 0}}
