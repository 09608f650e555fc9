// Keys the variable `tracks`. A track is [operator, input, keys], and a key is [seconds, value].
{"each": "${tracks}", "as": "track", "do": [
  {"each": "${track[2]}", "as": "key", "do": [
    {"method": "setKeyframe", "childId": "${track[0]}", "inputName": "${track[1]}",
     "timeInSecs": "${key[0]}", "value": "${key[1]}", "interpolation": "Smooth"}
  ]}
]}
