// A lower third on transparency, whose plates fit its Chinese and English text.
{"method": "newProject", "name": "LowerThird"}
{"method": "openProject", "name": "LowerThird"}

// The caption is one operator with three inputs of its own, and the rest is built inside it.
{"add": {"op": "Blend", "name": "matte", "AlphaMode": "UseImageA_Alpha"}}
{"method": "combineOps", "childIds": ["matte"], "symbolName": "Caption", "name": "picture"}
{"method": "openComposition", "instancePath": ["picture"]}
{"method": "addInput", "name": "Chinese", "type": "String", "default": "黄山云海"}
{"method": "addInput", "name": "English", "type": "String", "default": "The sea of clouds at Huangshan"}
{"method": "addInput", "name": "Accent", "type": "Vector4", "default": "#ffc53d"}
{"let": {"self": "00000000-0000-0000-0000-000000000000", "ink": "#10162b", "corner": [-1.5, -0.62, 0]}}
{"let": {"accent": {"ref": "${self}", "output": "Accent"}}}

{"add": {"op": "Text", "name": "chinese", "InputText": {"ref": "${self}", "output": "Chinese"},
         "FontPath": "Inter Bold", "Size": 92, "Spacing": 6, "HorizontalAlign": "Left"}}
{"add": {"op": "Text", "name": "english", "InputText": {"ref": "${self}", "output": "English"},
         "FontPath": "Inter SemiBold", "Size": 44, "Spacing": 2, "HorizontalAlign": "Left", "Color": "${ink}"}}

// A plate grows to the right from x = 0, as far as its text reaches and a margin more.
{"each": [
  {"text": "chinese", "y": 0.14, "height": 0.14, "color": "${ink}"},
  {"text": "english", "y": -0.07, "height": 0.07, "color": "${accent}"}
], "as": "row", "do": [
  {"add": {"op": "Transform", "name": "${row.text} wipe", "Translation": [0, "${row.y}", 0], "Command":
    {"op": "Transform",
     "Scale": {"op": "Vector3", "Y": 1, "Z": 1, "X": {"op": "Add", "Input2": 0.08, "Input1":
       {"op": "Vector2Components", "Value": {"ref": "${row.text}", "output": "BoundsMax"}}}},
     "Command": {"op": "Transform", "Translation": [0.5, 0, 0], "Command":
       {"op": "DrawQuad", "Width": 0.5, "Height": "${row.height}", "Color": "${row.color}"}}}}}
]}

// The matte gives the words the plates' alpha, so they show only where the plates are.
{"add": {"op": "RenderTarget", "name": "plates", "ClearColor": "#00000000", "Command":
  {"op": "Group", "Translation": "${corner}", "Commands": [
    {"ref": "chinese wipe"}, {"ref": "english wipe"},
    {"op": "Transform", "name": "post", "Translation": [-0.03, 0.07, 0], "Command":
      {"op": "DrawQuad", "Width": 0.011, "Height": 0.21, "Color": "${accent}"}}]}}}
{"add": {"op": "RenderTarget", "name": "words", "ClearColor": "#00000000", "Multisampling": "No_MSAA", "Command":
  {"op": "Group", "Translation": "${corner}", "Commands": [{"ref": "chinese"}, {"ref": "english"}]}}}
{"method": "connect", "sourceChildId": "plates", "targetChildId": "matte", "targetInput": "ImageA"}
{"method": "connect", "sourceChildId": "words", "targetChildId": "matte", "targetInput": "ImageB"}

{"let": {"tracks": [
  ["post", "Scale", [[0, [1, 0, 1]], [0.15, [1, 0.8, 1]], [0.45, [1, 1, 1]], [4.7, [1, 1, 1]], [5, [1, 0, 1]]]],
  ["chinese wipe", "Scale", [[0.2, [0, 1, 1]], [0.45, [0.8, 1, 1]], [1, [1, 1, 1]], [4.35, [1, 1, 1]], [4.8, [0, 1, 1]]]],
  ["english wipe", "Scale", [[0.4, [0, 1, 1]], [0.65, [0.8, 1, 1]], [1.2, [1, 1, 1]], [4.25, [1, 1, 1]], [4.7, [0, 1, 1]]]],
  ["chinese", "Position", [[0.35, [0.075, 0.4]], [0.6, [0.075, 0.19]], [1.1, [0.075, 0.14]]]],
  ["english", "Position", [[0.6, [0.08, -0.22]], [0.85, [0.08, -0.095]], [1.3, [0.08, -0.07]]]]
]}}
{"include": "../_animate.cue"}
{"method": "layout"}
{"method": "openComposition", "instancePath": []}
{"include": "../_save.cue"}
