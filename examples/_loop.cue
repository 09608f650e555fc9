// Adds `phase`, a number that runs from 0 to 1 in the variable `seconds` and starts over.
{"add": {"op": "Value", "name": "phase"}}
{"method": "setKeyframe", "childId": "phase", "inputName": "Float", "timeInSecs": 0, "value": 0}
{"method": "setKeyframe", "childId": "phase", "inputName": "Float", "timeInSecs": "${seconds}", "value": 1}
{"method": "setExtrapolation", "childId": "phase", "inputName": "Float", "preCurve": "Cycle", "postCurve": "Cycle"}
