// What Text says about itself. The fallback checks need a font for Chinese and one for Hebrew and Arabic installed.
{"show": {"op": "Text", "name": "text", "InputText": "H", "Size": 1080, "HorizontalAlign": "Left", "VerticalAlign": "Bottom", "Position": [1, 2]}}
{"method": "getOutput", "childId": "text", "outputName": "BoundsMin", "expect": {"value": {"equals": [1.1, 2], "within": 0.05}}}
{"method": "getOutput", "childId": "text", "outputName": "BoundsMax", "expect": {"value[1]": {"equals": 3.45, "within": 0.02}}}

{"show": {"op": "Text", "name": "text", "InputText": "你好 שלום مرحبا"}}
{"picture": {"black": false}}
{"logs": {"warnings": 0}, "check": "other scripts come from the system's fonts"}

{"show": {"op": "Text", "name": "text", "InputText": "a\uDBFF\uDFFDb"}}
{"method": "pumpFrames"}
{"logs": {"require": ["no font here has"]}}

{"show": {"op": "Text", "name": "text", "FontPath": "Examples:fonts/Roboto-Light.fnt"}}
{"picture": {"black": false}}
{"logs": {"require": ["Inter at weight 300 stands in"], "errors": 0}}

{"show": {"op": "Text", "name": "text", "FontPath": "nowhere.ttf"}}
{"picture": {"black": true}}
{"logs": {"require": ["file not found"], "errors": 1}}
