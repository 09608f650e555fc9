// A lit 3D loop: columns placed by a Luau script, with a point light, fog and ambient occlusion.
{"method": "newProject", "name": "Swell"}
{"write": "Swell/operators/Honeycomb.luau", "from": "Honeycomb.luau"}
{"method": "openProject", "name": "Swell"}
{"let": {"seconds": 4, "night": "#0a0e22"}}
{"include": "../_loop.cue"}

{"add": {"op": "SetMaterial", "name": "columns", "Roughness": 0.45, "Specular": 0.3, "SubTree": {"op": "DrawMeshAtPoints", "Shading": "Flat",
  "Mesh": {"op": "CylinderMesh", "Radius": 0.16, "Height": 1.2, "Columns": 6, "BasePivot": 1},
  "GPoints": {"op": "Honeycomb", "Phase": {"ref": "phase"}, "Colors": {"Steps": [
    {"NormalizedPosition": 0, "Color": "#16205a"}, {"NormalizedPosition": 0.3, "Color": "#4a3aa8"},
    {"NormalizedPosition": 0.6, "Color": "#f0568a"}, {"NormalizedPosition": 0.95, "Color": "#f2a868"}]}}}}}

// The ball and its light share one position, and ride the wave.
{"add": {"op": "Vector3", "name": "bounce"}}
{"add": {"op": "PointLight", "name": "scene", "Position": {"ref": "bounce"}, "Color": "#ffd9a8", "Intensity": 1.1, "Range": 1.6,
  "Command": {"op": "Group", "Commands": [
    {"ref": "columns"},
    {"op": "Transform", "Translation": {"ref": "bounce"}, "Command":
      {"op": "DrawMeshUnlit", "Color": [1.7, 1.25, 0.7, 1], "Mesh": {"op": "SphereMesh", "Radius": 0.24}}}]}}}

{"add": {"op": "RenderTarget", "name": "render", "ClearColor": "${night}", "Command":
  {"op": "Camera", "Position": [1.2, 4.4, 6], "Target": [0, 0.35, 0], "FieldOfView": 30, "Command":
    {"op": "SetFog", "Color": "${night}", "Distance": 11, "Bias": 5, "Command": {"ref": "scene"}}}}}
{"add": {"op": "Bloom", "name": "picture", "Threshold": 0.85, "Intensity": 5, "MaxLevels": 7, "Image":
  {"op": "SSAO", "Size": 10, "NearFarClip": [0.01, 10], "Texture2d": {"ref": "render"}, "DepthBuffer": {"ref": "render", "output": "DepthBuffer"}}}}

{"let": {"tracks": [["bounce", "Y", [[0, 1.7], [2, 1.15], [4, 1.7]]]]}}
{"include": "../_animate.cue"}
{"method": "setExtrapolation", "childId": "bounce", "inputName": "Y", "postCurve": "Cycle"}
{"include": "../_save.cue"}
