{"include": "_common.cue"}

{"let": {"blob": {"op": "SetSDFMaterial", "Color": "#ff7040", "SdfField": {"op": "SphereSDF", "Center": [0.45, 0.3, 0.3]}}}}
{"let": {"box": {"op": "TransformField", "Rotation": [25, 30, 0], "InputField": {"op": "BoxSDF"}}}}

{"show": {"op": "RaymarchField", "SdfField": "${blob}"}}
{"baseline": "sphere"}
{"show": {"op": "RaymarchField", "SdfField": "${box}"}}
{"baseline": "box"}
{"show": {"op": "Transform", "Rotation": [-55, 0, 0], "UniformScale": 0.6, "Command": {"op": "RaymarchField", "SdfField": {"op": "TorusSDF"}}}}
{"baseline": "torus"}
{"each": ["UnionRound", "UnionSmooth", "CutOutRound", "IntersectChamfer", "Pipe", "Engrave"], "as": "method", "do": [
  {"show": {"op": "RaymarchField", "SdfField": {"op": "CombineSDF", "CombineMethod": "${method}", "K": 0.12, "InputFields": ["${box}", "${blob}"]}}},
  {"baseline": "${method}"}
]}
// It writes depth, so a mesh drawn later is hidden where it lies inside.
{"show": {"op": "SetMaterial", "BaseColorMap": "${photo}", "SubTree": {"op": "Group", "Commands": [
  {"op": "RaymarchField", "SdfField": "${box}"},
  {"op": "DrawMesh", "Mesh": {"op": "SphereMesh", "Radius": 0.62}}
]}}}
{"baseline": "with-a-mesh"}
{"show": {"op": "RaymarchField", "SdfField": "${box}", "MaxDistance": 1}}
{"picture": {"black": true}}

{"logs": {"errors": 0, "warnings": 0}}
