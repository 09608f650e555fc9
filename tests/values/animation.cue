// Operators that move in time, against values worked out apart from them.
{"method": "setTime", "timeInBars": 1.3}
{"show": {"op": "Time", "name": "it", "SpeedFactor": 2}}
{"method": "getOutput", "childId": "it", "expect": {"value": {"equals": 2.6, "within": 0.0001}}}
{"show": {"op": "Time", "name": "it", "Units": "Secs"}}
{"method": "getOutput", "childId": "it", "expect": {"value": {"equals": 2.6, "within": 0.0001}}}
{"show": {"op": "Time", "name": "it", "Mode": "Frozen"}}
{"method": "getOutput", "childId": "it", "expect": {"value": 0}}
{"show": {"op": "_Time_old", "name": "it"}}
{"method": "getOutput", "childId": "it", "outputName": "TimeInBars", "expect": {"value": {"equals": 1.3, "within": 0.0001}}}
{"method": "getOutput", "childId": "it", "outputName": "TimeInSecs", "expect": {"value": {"equals": 2.6, "within": 0.0001}}}
{"show": {"op": "AnimValue", "name": "it", "Shape": "Endless"}}
{"method": "getOutput", "childId": "it", "expect": {"value": {"equals": 1.3, "within": 0.0001}}}
{"show": {"op": "AnimValue", "name": "it", "Shape": "Ramps"}}
{"method": "getOutput", "childId": "it", "expect": {"value": {"equals": 0.3, "within": 0.0001}}}
{"show": {"op": "AnimValue", "name": "it", "Shape": "Saws"}}
{"method": "getOutput", "childId": "it", "expect": {"value": {"equals": 0.7, "within": 0.0001}}}
{"show": {"op": "AnimValue", "name": "it", "Shape": "KickSaws"}}
{"method": "getOutput", "childId": "it", "expect": {"value": {"equals": 0.7, "within": 0.0001}}}
{"show": {"op": "AnimValue", "name": "it", "Shape": "Square"}}
{"method": "getOutput", "childId": "it", "expect": {"value": 0}}
{"show": {"op": "AnimValue", "name": "it", "Shape": "ZigZag"}}
{"method": "getOutput", "childId": "it", "expect": {"value": {"equals": 0.6, "within": 0.0001}}}
{"show": {"op": "AnimValue", "name": "it", "Shape": "Wave"}}
{"method": "getOutput", "childId": "it", "expect": {"value": {"equals": 0.34549, "within": 0.0001}}}
{"show": {"op": "AnimValue", "name": "it", "Shape": "Sin"}}
{"method": "getOutput", "childId": "it", "expect": {"value": {"equals": -0.30902, "within": 0.0001}}}
{"show": {"op": "AnimValue", "name": "it", "Shape": "PerlinNoiseSigned"}}
{"method": "getOutput", "childId": "it", "expect": {"value": {"equals": -0.15346, "within": 0.0001}}}
{"show": {"op": "AnimValue", "name": "it", "Shape": "Steps"}}
{"method": "getOutput", "childId": "it", "expect": {"value": 1}}
{"show": {"op": "AnimValue", "name": "it", "Rate": 2, "Phase": 0.1, "Ratio": 0.8, "Bias": 0.3, "Amplitude": 3, "Offset": 1}}
{"method": "getOutput", "childId": "it", "expect": {"value": 3.25}}
{"show": {"op": "AnimValue", "name": "it", "OverrideTime": {"op": "Value", "Float": 4.25}}}
{"method": "getOutput", "childId": "it", "expect": {"value": 0.25}}
{"show": {"op": "_AnimValueOld", "name": "it", "Shape": "Noise"}}
{"method": "getOutput", "childId": "it", "expect": {"value": {"equals": 0.04888, "within": 0.001}}}
{"show": {"op": "AnimVec2", "name": "it", "Phases": [0.1, 0.25], "Rates": [1, 2], "Amplitudes": [2, 1], "Offsets": [0, 1]}}
{"method": "getOutput", "childId": "it", "expect": {"value": {"equals": [0.8, 1.1], "within": 0.0001}}}
{"show": {"op": "AnimVec3", "name": "it", "Rates": [1, 2, 3]}}
{"method": "getOutput", "childId": "it", "expect": {"value": {"equals": [0.3, 0.6, 0.9], "within": 0.0001}}}
{"show": {"op": "OscillateVec3", "name": "it", "Period": [1, 2, 1], "Offset": [0, 0, 3]}}
{"method": "getOutput", "childId": "it", "expect": {"value": {"equals": [0.2675, 0.60519, 3], "within": 0.0001}}}
{"show": {"op": "PerlinNoise", "name": "it", "Seed": 2, "RangeMin": 1, "RangeMax": 5}}
{"method": "getOutput", "childId": "it", "expect": {"value": {"equals": 1.62986, "within": 0.0001}}}
{"show": {"op": "PerlinNoise2", "name": "it"}}
{"method": "getOutput", "childId": "it", "expect": {"value": {"equals": [-0.23711, -0.05617], "within": 0.002}}}
{"show": {"op": "PerlinNoise3", "name": "it"}}
{"method": "getOutput", "childId": "it", "expect": {"value": {"equals": [-0.12518, -0.12781, -0.57564], "within": 0.002}}}

// With state. At 120 BPM a bar has 120 frames.
{"method": "setPlayback", "playing": true}
{"method": "setTime", "timeInBars": 0}
{"show": {"op": "Damp", "name": "it", "Damping": 0.5}}
{"method": "getOutput", "childId": "it", "expect": {"value": 0}}
{"method": "pumpFrames", "count": 1}
{"method": "setInput", "childId": "it", "inputName": "Value", "value": 8}
{"method": "pumpFrames", "count": 2}
{"method": "getOutput", "childId": "it", "expect": {"value": 7}}
{"method": "setTime", "timeInBars": 0}
{"show": {"op": "Damp", "name": "it", "Damping": 0.009, "Method": "DampedSpring"}}
{"method": "getOutput", "childId": "it", "expect": {"value": 0}}
{"method": "pumpFrames", "count": 1}
{"method": "setInput", "childId": "it", "inputName": "Value", "value": 1}
{"method": "pumpFrames", "count": 29}
{"method": "getOutput", "childId": "it", "expect": {"value": {"equals": 0.86782, "within": 0.0001}}}
{"method": "setTime", "timeInBars": 0}
{"show": {"op": "Ease", "name": "it", "Interpolation": "Quad", "Direction": "In", "Duration": 1}}
{"method": "getOutput", "childId": "it", "expect": {"value": 0}}
{"method": "pumpFrames", "count": 1}
{"method": "setInput", "childId": "it", "inputName": "Value", "value": 8}
{"method": "pumpFrames", "count": 60}
{"method": "getOutput", "childId": "it", "expect": {"value": {"equals": 2, "within": 0.0001}}}
{"method": "setTime", "timeInBars": 0}
{"show": {"op": "Counter", "name": "it", "StartValue": 10, "Rate": 2}}
{"method": "getOutput", "childId": "it", "expect": {"value": 11}}
{"method": "pumpFrames", "count": 130}
{"method": "getOutput", "childId": "it", "expect": {"value": 13}}
{"method": "setTime", "timeInBars": 0}
{"show": {"op": "CountInt", "name": "it", "DefaultValue": 5, "Delta": 2}}
{"method": "getOutput", "childId": "it", "expect": {"value": 5}}
{"method": "pumpFrames", "count": 10}
{"method": "getOutput", "childId": "it", "expect": {"value": 25}}
{"method": "setTime", "timeInBars": 0}
{"show": {"op": "CountInt", "name": "it", "TriggerIncrement": false, "OnlyCountChanges": true}}
{"method": "getOutput", "childId": "it", "expect": {"value": 0}}
{"method": "setInput", "childId": "it", "inputName": "TriggerIncrement", "value": true}
{"method": "setInput", "childId": "it", "inputName": "TriggerIncrement", "value": false}
{"method": "trigger", "childId": "it", "inputName": "TriggerIncrement"}
{"method": "getOutput", "childId": "it", "expect": {"value": 2}}
{"method": "setTime", "timeInBars": 0}
{"show": {"op": "TriggerAnim", "name": "it", "Base": 1, "Amplitude": 4}}
{"method": "getOutput", "childId": "it", "expect": {"value": 1}}
{"method": "pumpFrames", "count": 1}
{"method": "trigger", "childId": "it", "inputName": "Trigger"}
{"method": "pumpFrames", "count": 30}
{"method": "getOutput", "childId": "it", "expect": {"value": {"equals": 2, "within": 0.0001}}}
{"method": "pumpFrames", "count": 91}
{"method": "getOutput", "childId": "it", "outputName": "HasCompleted", "expect": {"value": true}}
{"method": "setTime", "timeInBars": 0}
{"show": {"op": "HasTimeChanged", "name": "it"}}
{"method": "getOutput", "childId": "it", "expect": {"value": false}}
{"method": "pumpFrames", "count": 1}
{"method": "getOutput", "childId": "it", "expect": {"value": true}}
{"method": "getOutput", "childId": "it", "outputName": "DeltaTime", "expect": {"value": {"equals": 0.00833, "within": 0.0001}}}
{"method": "setTime", "timeInBars": 0}
{"show": {"op": "HasValueIncreased", "name": "it"}}
{"method": "getOutput", "childId": "it", "expect": {"value": true}}
{"method": "pumpFrames", "count": 1}
{"method": "getOutput", "childId": "it", "expect": {"value": false}}
{"method": "setTime", "timeInBars": 0}
{"show": {"op": "HasValueDecreased", "name": "it"}}
{"method": "getOutput", "childId": "it", "expect": {"value": false}}
{"method": "pumpFrames", "count": 1}
{"method": "setInput", "childId": "it", "inputName": "Value", "value": 0}
{"method": "getOutput", "childId": "it", "expect": {"value": true}}
{"method": "setTime", "timeInBars": 0}
{"show": {"op": "Trigger", "name": "it"}}
{"method": "getOutput", "childId": "it", "expect": {"value": false}}
{"method": "setInput", "childId": "it", "inputName": "BoolValue", "value": true}
{"method": "getOutput", "childId": "it", "expect": {"value": true}}
{"method": "pumpFrames", "count": 1}
{"method": "getOutput", "childId": "it", "expect": {"value": false}}
{"method": "setTime", "timeInBars": 0}
{"show": {"op": "Once", "name": "it"}}
{"method": "getOutput", "childId": "it", "expect": {"value": true}}
{"method": "pumpFrames", "count": 1}
{"method": "getOutput", "childId": "it", "expect": {"value": false}}
{"method": "setTime", "timeInBars": 0}
{"show": {"op": "AnimValue", "name": "it"}}
{"method": "pumpFrames", "count": 119}
{"method": "getOutput", "childId": "it", "outputName": "WasHit", "expect": {"value": false}}
{"method": "pumpFrames", "count": 1}
{"method": "getOutput", "childId": "it", "outputName": "WasHit", "expect": {"value": true}}
{"logs": {"errors": 0}}
