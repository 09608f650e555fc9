{"include": "_common.cue"}

{"show": "${drawnCube}"}
{"baseline": "cube"}
{"show": {"op": "DrawMesh", "Mesh": {"op": "CubeMesh", "Stretch": [2, 0.5, 1], "Rotation": [25, 35, 0]}}}
{"baseline": "cube-stretched"}
{"show": {"op": "DrawMesh", "Mesh": {"op": "CubeMesh", "Segments": [3, 2, 1], "Rotation": [25, 35, 0]}, "FillMode": "Wireframe"}}
{"baseline": "cube-segments"}
{"show": {"op": "DrawMeshUnlit", "Mesh": "${cube}", "Texture": "${photo}"}}
{"baseline": "cube-uv"}
{"show": "${drawnBall}"}
{"baseline": "sphere"}
{"show": {"op": "DrawMesh", "Mesh": {"op": "SphereMesh", "Radius": 0.8, "Segments": [10, 6]}, "Shading": "Flat"}}
{"baseline": "sphere-flat"}
{"show": {"op": "DrawMesh", "Mesh": {"op": "TransformMesh", "Mesh": {"op": "TorusMesh", "Radius": 0.7, "Thickness": 0.25}, "Rotation": [55, 0, 0]}}}
{"baseline": "torus"}
{"show": {"op": "DrawMesh", "Mesh": {"op": "TransformMesh", "Mesh": {"op": "TorusMesh", "Radius": 0.7, "Thickness": 0.25, "Fill": [240, 360]}, "Rotation": [55, 0, 0]}, "Culling": "None"}}
{"baseline": "torus-open"}
{"show": {"op": "DrawMesh", "Mesh": {"op": "CylinderMesh", "Rotation": [25, 0, 15]}}}
{"baseline": "cylinder"}
{"show": {"op": "DrawMesh", "Mesh": {"op": "CylinderMesh", "RadiusOffset": -0.5, "Rotation": [25, 0, 15]}}}
{"baseline": "cone"}
{"show": {"op": "DrawMeshUnlit", "Mesh": {"op": "QuadMesh", "Stretch": [2.4, 1.2]}, "Texture": "${photo}"}}
{"baseline": "quad"}
{"show": {"op": "DrawMesh", "Mesh": {"op": "CombineMeshes", "Meshes": [{"op": "CubeMesh", "Center": [-0.8, 0, 0], "Scale": 0.7}, {"op": "SphereMesh", "Radius": 0.4}]}}}
{"baseline": "combine"}
{"show": {"op": "DrawMesh", "Mesh": {"op": "TransformMesh", "Mesh": "${cube}", "Translation": [0.7, 0.2, 0], "Scale": [1, 0.5, 1]}}}
{"baseline": "transform"}
{"show": {"op": "DrawMeshUnlit", "Mesh": {"op": "TransformMeshUVs", "InputMesh": {"op": "QuadMesh", "Scale": 1.6}, "Stretch": [3, 2, 1]}, "Texture": "${photo}"}}
{"baseline": "transform-uvs"}
{"show": {"op": "DrawMesh", "Mesh": {"op": "DisplaceMesh", "InputMesh": {"op": "SphereMesh", "Radius": 0.5}, "Texture": "${photo}", "Amount": 0.4}}}
{"baseline": "displace"}
{"show": {"op": "DrawMesh", "Mesh": "${cube}", "Culling": "Front"}}
{"baseline": "back-faces"}
{"show": {"op": "Group", "Commands": [{"op": "DrawScreenQuad", "Texture": "${photo}"}, {"op": "DrawMesh", "Mesh": "${cube}", "Color": "#ffffff80"}]}}
{"baseline": "translucent"}
{"show": {"op": "DrawMeshAtPoints", "GPoints": "${line}", "Mesh": "${cube}", "Size": 0.25}}
{"baseline": "at-points"}

{"logs": {"errors": 0, "warnings": 0}}
