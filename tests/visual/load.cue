{"include": "_common.cue"}

{"show": "${photo}"}
{"baseline": "image"}
{"show": {"op": "DrawScene", "Scene": {"op": "LoadGltfScene"}}}
{"baseline": "gltf"}
{"show": {"op": "DrawScene", "Scene": {"op": "LoadGltfScene", "OffsetRoughness": 0.5}, "Color": "#80c0ff"}}
{"baseline": "gltf-tinted"}
{"show": {"op": "DrawMesh", "Mesh": {"op": "LoadGltfScene", "output": "Mesh", "CombineBuffer": true}}}
{"baseline": "gltf-mesh"}
{"show": {"op": "DrawMesh", "Mesh": {"op": "LoadObj"}}}
{"baseline": "obj"}

{"logs": {"errors": 0, "warnings": 0}}
