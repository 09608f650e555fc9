// Makes the operator named `picture` the project's output, tidies the graph and saves it.
{"method": "addOutput", "name": "Output", "type": "Texture"}
{"method": "connect", "sourceChildId": "picture", "targetChildId": "00000000-0000-0000-0000-000000000000"}
{"method": "layout"}
{"method": "save"}
