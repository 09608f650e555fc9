// A particle loop: dust that streams from a ring through turbulence, seamless from 2 s to 6 s.
{"method": "newProject", "name": "Corona"}
{"method": "openProject", "name": "Corona"}
{"let": {"seconds": 4}}
{"include": "../_loop.cue"}

// The noise drifts there and back, and no particle lives for 2 s. From then on, every round is the same.
{"add": {"op": "ParticleSystem", "name": "particles", "EmitMode": "Sequential", "MaxParticleCount": 75600,
  "LifeTime": 1.8, "EmitVelocity": 0.7, "Drag": 0.012,
  "EmitPoints": {"op": "RandomizePoints", "name": "scatter", "Position": [0.006, 0.006, 0.006], "Scale": 0.5,
    "RandomPhase": {"op": "Multiply", "A": {"ref": "phase"}, "B": 240},
    "Points": {"op": "RadialPoints", "name": "ring", "Count": 700, "Radius": 0.36, "OrientationAxis": [0, 1, 0], "OrientationAngle": -90}},
  "ParticleForces": [{"op": "TurbulenceForce", "name": "wind", "Amount": 1.8, "Frequency": 1.9}]}}

// F1 holds a particle's age.
{"add": {"op": "MapPointAttributes", "name": "dye", "Points": {"ref": "particles"}, "InputMode": "F1", "Gradient": {"Steps": [
  {"NormalizedPosition": 0, "Color": "#ffc070a0"}, {"NormalizedPosition": 0.2, "Color": "#ff5a38b0"},
  {"NormalizedPosition": 0.45, "Color": "#c03cd0"}, {"NormalizedPosition": 0.7, "Color": "#2f6bff"},
  {"NormalizedPosition": 1, "Color": "#10b0ff00"}]}}}

{"add": {"op": "Bloom", "name": "picture", "Intensity": 1.2, "MaxLevels": 8, "Image":
  {"op": "RenderTarget", "ClearColor": "#05060f", "Multisampling": "No_MSAA", "Command":
    {"op": "DrawPoints", "name": "dust", "AlphaCutOff": 0, "GPoints": {"ref": "dye"}, "PointSize": 0.042, "Color": [1, 1, 1, 0.42],
     "BlendMode": "Additive", "EnableZWrite": false}}}}

{"let": {"tracks": [["wind", "Phase", [[0, 0], [2, 0.4], [4, 0]]]]}}
{"include": "../_animate.cue"}
{"method": "setExtrapolation", "childId": "wind", "inputName": "Phase", "postCurve": "Cycle"}
{"include": "../_save.cue"}
