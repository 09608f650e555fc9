// A comment.
{"method": "addOp", "symbolName": "Value", "name": "v"}
{"include": "other.cue"}
{"snapshot": "before"}
{"repeat": 10, "do": [
  {method: 'pumpFrames', count: 3}, /* inside */
]}
{"picture": {"black": false}}
{"logs": {"errors": 0, "forbid": "draw (call)+"}}
{"metrics": {"resources.bytes": {"max": 0}}, "since": "before"}
