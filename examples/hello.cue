// Reloading a model ten times must neither leak GPU memory nor lose the picture.
{"method": "openProject", "name": "_Tests"}
{"method": "addOp", "symbolName": "LoadGltfScene", "name": "model"}
{"method": "addOp", "symbolName": "DrawScene", "name": "draw"}
{"method": "connect", "sourceChildId": "model", "targetChildId": "draw"}
{"method": "pin", "childId": "draw"}
{"snapshot": "before"}
{"repeat": 10, "do": [
  {"method": "trigger", "childId": "model", "inputName": "TriggerUpdate"},
  {"method": "pumpFrames", "count": 3}
]}
{"picture": {"black": false}}
// Whatever keeps Tiller from drawing is a warning or an error. TiXL says it at debug level, in these words.
{"logs": {"errors": 0, "warnings": 0, "forbid": "Skipping draw call"}}
{"metrics": {"resources.bytes": {"max": 0}}, "since": "before"}
