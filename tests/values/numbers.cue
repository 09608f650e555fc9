// Operators on numbers, vectors, colours and texts, against values worked out apart from them.
{"show": {"op": "Value", "name": "it", "Float": 1.5}}
{"method": "getOutput", "childId": "it", "expect": {"value": 1.5}}
{"show": {"op": "IntValue", "name": "it", "Int": 7}}
{"method": "getOutput", "childId": "it", "expect": {"value": 7}}
{"show": {"op": "Boolean", "name": "it", "BoolValue": true}}
{"method": "getOutput", "childId": "it", "expect": {"value": true}}
{"show": {"op": "Add", "name": "it", "Input1": 2, "Input2": 3}}
{"method": "getOutput", "childId": "it", "expect": {"value": 5}}
{"show": {"op": "Sub", "name": "it", "Input1": 2, "Input2": 3}}
{"method": "getOutput", "childId": "it", "expect": {"value": -1}}
{"show": {"op": "Multiply", "name": "it", "A": 2, "B": 3}}
{"method": "getOutput", "childId": "it", "expect": {"value": 6}}
{"show": {"op": "Div", "name": "it", "A": 3, "B": 4}}
{"method": "getOutput", "childId": "it", "expect": {"value": 0.75}}
{"show": {"op": "Modulo", "name": "it", "Value": -1, "ModuloValue": 3}}
{"method": "getOutput", "childId": "it", "expect": {"value": 2}}
{"show": {"op": "Modulo", "name": "it", "Value": 5, "ModuloValue": 0}}
{"method": "getOutput", "childId": "it", "expect": {"value": 0}}
{"show": {"op": "Pow", "name": "it", "Value": 2, "Exponent": 3}}
{"method": "getOutput", "childId": "it", "expect": {"value": 8}}
{"show": {"op": "Sqrt", "name": "it", "Value": 9}}
{"method": "getOutput", "childId": "it", "expect": {"value": 3}}
{"show": {"op": "Abs", "name": "it", "Value": -2}}
{"method": "getOutput", "childId": "it", "expect": {"value": 2}}
{"show": {"op": "Floor", "name": "it", "Value": -1.5}}
{"method": "getOutput", "childId": "it", "expect": {"value": -2}}
{"show": {"op": "Round", "name": "it", "Value": 2.6}}
{"method": "getOutput", "childId": "it", "expect": {"value": 3}}
{"show": {"op": "Round", "name": "it", "Value": 2.6, "StepsPerUnit": 2}}
{"method": "getOutput", "childId": "it", "expect": {"value": 2.5}}
{"show": {"op": "Round", "name": "it", "Value": 2.6, "RoundRatio": 0.5}}
{"method": "getOutput", "childId": "it", "expect": {"value": {"equals": 2.7, "within": 0.0001}}}
{"show": {"op": "Clamp", "name": "it", "Value": 4}}
{"method": "getOutput", "childId": "it", "expect": {"value": 1}}
{"show": {"op": "InvertFloat", "name": "it", "A": 2}}
{"method": "getOutput", "childId": "it", "expect": {"value": -2}}
{"show": {"op": "Lerp", "name": "it", "A": 2, "B": 6, "F": 1.5}}
{"method": "getOutput", "childId": "it", "expect": {"value": 8}}
{"show": {"op": "Lerp", "name": "it", "A": 2, "B": 6, "F": 1.5, "Clamp": true}}
{"method": "getOutput", "childId": "it", "expect": {"value": 6}}
{"show": {"op": "SmoothStep", "name": "it", "Value": 0.25}}
{"method": "getOutput", "childId": "it", "expect": {"value": 0.15625}}
{"show": {"op": "Remap", "name": "it", "Value": 15, "RangeInMax": 10, "RangeOutMin": 100, "RangeOutMax": 200}}
{"method": "getOutput", "childId": "it", "expect": {"value": 250}}
{"show": {"op": "Remap", "name": "it", "Value": 15, "Mode": "Clamped", "RangeInMax": 10, "RangeOutMin": 100, "RangeOutMax": 200}}
{"method": "getOutput", "childId": "it", "expect": {"value": 200}}
{"show": {"op": "Remap", "name": "it", "Value": 15, "Mode": "Modulo", "RangeInMax": 10, "RangeOutMin": 100, "RangeOutMax": 200}}
{"method": "getOutput", "childId": "it", "expect": {"value": 50}}
{"show": {"op": "Remap", "name": "it", "Value": 0.3, "BiasAndGain": [0.2, 0.7]}}
{"method": "getOutput", "childId": "it", "expect": {"value": 0.5}}
{"show": {"op": "Remap", "name": "it", "Value": 0.6, "BiasAndGain": [0.8, 0.3]}}
{"method": "getOutput", "childId": "it", "expect": {"value": {"equals": 0.3253, "within": 0.0001}}}
{"show": {"op": "Sin", "name": "it", "Input": 1, "Period": 2, "Phase": 0.3, "Amplitude": 2, "Offset": 1}}
{"method": "getOutput", "childId": "it", "expect": {"value": {"equals": 2.43471, "within": 0.0001}}}
{"show": {"op": "Cos", "name": "it", "Input": 1}}
{"method": "getOutput", "childId": "it", "expect": {"value": {"equals": 0.5403, "within": 0.0001}}}
{"show": {"op": "Random", "name": "it", "Min": 5, "Max": 6}}
{"method": "getOutput", "childId": "it", "expect": {"value": {"above": 5, "below": 6}}}
{"show": {"op": "Compare", "name": "it", "Value": 1, "TestValue": 1.0005}}
{"method": "getOutput", "childId": "it", "expect": {"value": true}}
{"show": {"op": "Compare", "name": "it", "Value": 1, "TestValue": 1, "Mode": "IsSmaller"}}
{"method": "getOutput", "childId": "it", "expect": {"value": false}}
{"show": {"op": "CompareInt", "name": "it", "Value": 3, "TestValue": 2, "Mode": "IsLarger", "ResultForTrue": 9}}
{"method": "getOutput", "childId": "it", "outputName": "IsTrue", "expect": {"value": true}}
{"method": "getOutput", "childId": "it", "outputName": "ResultValue", "expect": {"value": 9}}
{"show": {"op": "PickFloat", "name": "it", "FloatValues": [{"op": "Value", "Float": 10}, {"op": "Value", "Float": 20}, {"op": "Value", "Float": 30}], "Index": -1}}
{"method": "getOutput", "childId": "it", "expect": {"value": 30}}
{"show": {"op": "SampleCurve", "name": "it", "U": 0.25}}
{"method": "getOutput", "childId": "it", "expect": {"value": 0.25}}
{"show": {"op": "FloatToInt", "name": "it", "FloatValue": -2.9}}
{"method": "getOutput", "childId": "it", "expect": {"value": -2}}
{"show": {"op": "IntToFloat", "name": "it", "IntValue": 4}}
{"method": "getOutput", "childId": "it", "expect": {"value": 4}}
{"show": {"op": "AddInts", "name": "it", "Input1": 2, "Input2": 3}}
{"method": "getOutput", "childId": "it", "expect": {"value": 5}}
{"show": {"op": "MultiplyInt", "name": "it", "A": -2, "B": 3}}
{"method": "getOutput", "childId": "it", "expect": {"value": -6}}
{"show": {"op": "ModInt", "name": "it", "Value": -7, "Mod": 3}}
{"method": "getOutput", "childId": "it", "expect": {"value": -1}}
{"show": {"op": "BoolToFloat", "name": "it", "BoolValue": true, "ForTrue": 4}}
{"method": "getOutput", "childId": "it", "expect": {"value": 4}}
{"show": {"op": "BoolToInt", "name": "it", "ResultForFalse": 3}}
{"method": "getOutput", "childId": "it", "expect": {"value": 3}}
{"show": {"op": "And", "name": "it", "A": true}}
{"method": "getOutput", "childId": "it", "expect": {"value": false}}
{"show": {"op": "Or", "name": "it", "A": true}}
{"method": "getOutput", "childId": "it", "expect": {"value": true}}
{"show": {"op": "Not", "name": "it"}}
{"method": "getOutput", "childId": "it", "expect": {"value": true}}

// Vectors and colours.
{"show": {"op": "Vector2", "name": "it", "X": 1, "Y": 2}}
{"method": "getOutput", "childId": "it", "expect": {"value": [1, 2]}}
{"show": {"op": "Vector3", "name": "it", "X": 1, "Y": 2, "Z": 3}}
{"method": "getOutput", "childId": "it", "expect": {"value": [1, 2, 3]}}
{"show": {"op": "Vector4", "name": "it", "X": 1, "Y": 2, "Z": 3, "W": 4}}
{"method": "getOutput", "childId": "it", "expect": {"value": [1, 2, 3, 4]}}
{"show": {"op": "Vector2Components", "name": "it", "Value": [1, 2]}}
{"method": "getOutput", "childId": "it", "outputName": "Y", "expect": {"value": 2}}
{"show": {"op": "Vector3Components", "name": "it", "Value": [1, 2, 3]}}
{"method": "getOutput", "childId": "it", "outputName": "X", "expect": {"value": 1}}
{"method": "getOutput", "childId": "it", "outputName": "Z", "expect": {"value": 3}}
{"show": {"op": "Vector4Components", "name": "it", "Value": [1, 2, 3, 4]}}
{"method": "getOutput", "childId": "it", "outputName": "Z", "expect": {"value": 3}}
{"method": "getOutput", "childId": "it", "outputName": "W", "expect": {"value": 4}}
{"show": {"op": "Int2", "name": "it", "X": 3, "Y": 4}}
{"method": "getOutput", "childId": "it", "outputName": "Capacity", "expect": {"value": 12}}
{"show": {"op": "AddVec3", "name": "it", "Input1": [1, 2, 3], "Input2": [4, 5, 6]}}
{"method": "getOutput", "childId": "it", "expect": {"value": [5, 7, 9]}}
{"show": {"op": "ScaleVector3", "name": "it", "A": [1, 2, 3], "B": [2, 3, 4], "ScaleUniform": 2}}
{"method": "getOutput", "childId": "it", "expect": {"value": [4, 12, 24]}}
{"show": {"op": "Color", "name": "it", "RGBA": [2, 0, 0.5, 1]}}
{"method": "getOutput", "childId": "it", "expect": {"value": [2, 0, 0.5, 1]}}
{"show": {"op": "RgbaToColor", "name": "it", "R": 0.25, "G": 0.5, "B": 0.75}}
{"method": "getOutput", "childId": "it", "expect": {"value": [0.25, 0.5, 0.75, 1]}}
{"show": {"op": "HSLToColor", "name": "it", "Hue": 0.6, "Saturation": 0.7, "Lightness": 0.4}}
{"method": "getOutput", "childId": "it", "expect": {"value": {"equals": [0.12, 0.344, 0.68, 1], "within": 0.0001}}}
{"show": {"op": "BlendColors", "name": "it", "Factor": 0.25, "ColorA": [1, 0, 0.5, 1], "ColorB": [0, 1, 0.5, 0.5]}}
{"method": "getOutput", "childId": "it", "expect": {"value": [0.75, 0.25, 0.5, 0.875]}}
{"show": {"op": "BlendColors", "name": "it", "Mode": "Multiply", "ColorA": [1, 0, 0.5, 1], "ColorB": [0, 1, 0.5, 0.5]}}
{"method": "getOutput", "childId": "it", "expect": {"value": [0, 0, 0.25, 0.5]}}
{"show": {"op": "BlendColors", "name": "it", "Mode": "Blend", "ColorA": [1, 0, 0.5, 1], "ColorB": [0, 1, 0.5, 0.5]}}
{"method": "getOutput", "childId": "it", "expect": {"value": [0.5, 0.5, 0.5, 1]}}
{"show": {"op": "SampleGradient", "name": "it", "SamplePos": 0.25}}
{"method": "getOutput", "childId": "it", "expect": {"value": [0.25, 0.25, 0.25, 1]}}
{"show": {"op": "SampleGradient", "name": "it", "SamplePos": 0.25, "OverrideInterpolation": true, "Interpolation": "Smooth"}}
{"method": "getOutput", "childId": "it", "expect": {"value": {"equals": [0.10352, 0.10352, 0.10352, 1], "within": 0.0001}}}

// Texts.
{"show": {"op": "String", "name": "it", "InputString": "héllo"}}
{"method": "getOutput", "childId": "it", "expect": {"value": "héllo"}}
{"show": {"op": "ChangeCase", "name": "it", "InputText": "héllo"}}
{"method": "getOutput", "childId": "it", "expect": {"value": "HÉLLO"}}
{"show": {"op": "CombineStrings", "name": "it", "Input": [{"op": "String", "InputString": "a"}, {"op": "String", "InputString": ""}, {"op": "String", "InputString": "c"}], "Separator": "\\n"}}
{"method": "getOutput", "childId": "it", "expect": {"value": "a\n\nc"}}
{"show": {"op": "PickString", "name": "it", "Input": [{"op": "String", "InputString": "a"}, {"op": "String", "InputString": "b"}], "Index": 3}}
{"method": "getOutput", "childId": "it", "expect": {"value": "b"}}
{"show": {"op": "PickStringFromList", "name": "it", "Input": {"Values": ["a", "b", "c"]}, "Index": -1}}
{"method": "getOutput", "childId": "it", "outputName": "Selected", "expect": {"value": "c"}}
{"method": "getOutput", "childId": "it", "outputName": "Count", "expect": {"value": 3}}
{"show": {"op": "PickStringPart", "name": "it", "InputText": "one two  three", "SplitInto": "Words", "FragmentStart": 2, "FragmentCount": 2}}
{"method": "getOutput", "childId": "it", "outputName": "Fragments", "expect": {"value": "three one"}}
{"method": "getOutput", "childId": "it", "outputName": "TotalCount", "expect": {"value": 3}}
{"show": {"op": "PickStringPart", "name": "it", "InputText": "你好吗", "SplitInto": "Characters", "FragmentCount": 3}}
{"method": "getOutput", "childId": "it", "expect": {"value": "你好"}}
{"show": {"op": "FloatToString", "name": "it", "Value": 3.14159}}
{"method": "getOutput", "childId": "it", "expect": {"value": "3.142"}}
{"show": {"op": "IntToString", "name": "it", "Value": 7, "Format": "No. {0:000}"}}
{"method": "getOutput", "childId": "it", "expect": {"value": "No. 007"}}
{"show": {"op": "FloatToString", "name": "it", "Format": "{0"}}
{"method": "getOutput", "childId": "it", "expect": {"value": "Invalid Format"}}
{"show": {"op": "TimeToString", "name": "it", "Input": 65.29}}
{"method": "getOutput", "childId": "it", "expect": {"value": "01:05:29"}}

// Context.
{"show": {"op": "GetFloatVar", "name": "it", "FallbackDefault": 4}}
{"method": "getOutput", "childId": "it", "expect": {"value": 4}}
{"show": {"op": "GetIntVar", "name": "it", "FallbackValue": 5}}
{"method": "getOutput", "childId": "it", "expect": {"value": 5}}
{"show": {"op": "RequestedResolution", "name": "it"}}
{"method": "getOutput", "childId": "it", "outputName": "Width", "expect": {"value": 1280}}
{"method": "getOutput", "childId": "it", "outputName": "AspectRatio", "expect": {"value": {"equals": 1.77778, "within": 0.0001}}}
{"show": {"op": "Switch", "name": "it", "Commands": [{"op": "Execute"}, {"op": "Execute"}]}}
{"method": "getOutput", "childId": "it", "outputName": "Count", "expect": {"value": 2}}
{"logs": {"errors": 0}}
