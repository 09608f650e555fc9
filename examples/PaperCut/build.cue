// A looping title card, drawn by a WGSL operator of the project's own.
{"method": "newProject", "name": "PaperCut"}
{"write": "PaperCut/operators/Sheets.wgsl", "from": "Sheets.wgsl"}
{"method": "openProject", "name": "PaperCut"}
{"let": {"seconds": 6}}
{"include": "../_loop.cue"}

{"add": {"op": "Sheets", "name": "paper", "Phase": {"ref": "phase"}, "Colors": {"Steps": [
  {"NormalizedPosition": 0, "Color": "#0b1d3a"}, {"NormalizedPosition": 0.25, "Color": "#0f5a78"},
  {"NormalizedPosition": 0.5, "Color": "#2fb5a8"}, {"NormalizedPosition": 0.625, "Color": "#b5e3c0"},
  {"NormalizedPosition": 0.75, "Color": "#ffedc8"}, {"NormalizedPosition": 0.875, "Color": "#ffb27d"},
  {"NormalizedPosition": 1, "Color": "#f9705c"}]}}}

{"add": {"op": "RenderTarget", "name": "picture", "Multisampling": "No_MSAA", "Command": {"op": "Group", "Commands": [
  {"op": "Layer2d", "Texture": {"ref": "paper"}},
  {"op": "Text", "name": "title", "InputText": "DEEP", "FontPath": "Inter Black", "Size": 170, "Spacing": 8,
   "Color": "#ffedc8", "Position": [0, 0.05]},
  {"op": "Text", "name": "subtitle", "InputText": "ONE SHADER, NINE SHEETS", "FontPath": "Inter Medium", "Size": 30, "Spacing": 14,
   "Color": "#7fdccb", "Position": [0, -0.15]}
]}}}
{"include": "../_save.cue"}
