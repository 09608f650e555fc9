{"include": "_common.cue"}
{"let": {"tinted": {"op": "LinePoints", "Count": 7, "Length": 2.4, "ColorA": "#ff4020", "ColorB": "#20a0ff", "Twist": 90}}}

{"show": {"op": "DrawMeshAtPoints", "GPoints": "${line}", "Mesh": "${ball}", "Size": 0.15}}
{"baseline": "line"}
{"show": {"op": "DrawMeshAtPoints", "GPoints": {"op": "TransformPoints", "Points": "${line}", "Rotation": [0, 0, 30]}, "Mesh": "${cube}", "Size": 0.2}}
{"baseline": "transform"}
{"show": {"op": "DrawPoints", "GPoints": "${tinted}", "PointSize": 1.5}}
{"baseline": "draw-points"}
{"show": {"op": "DrawLines", "GPoints": {"op": "RadialPoints", "Count": 7, "Radius": 0.8, "Rotations": 2, "StartAngle": -90, "CloseCircleLine": true}, "LineWidth": 0.5}}
{"baseline": "draw-lines"}
{"show": {"op": "DrawLines", "GPoints": {"op": "RadialPoints", "Count": 120, "Radius": 0.6, "Axis": [0, 1, 0], "Rotations": 3, "Center": [0, -0.6, 0], "OffsetCenter": [0, 1.2, 0]}, "LineWidth": 1.2, "ShrinkWithDistance": 1, "Texture_": "${photo}"}}
{"baseline": "draw-lines-textured"}
{"show": {"op": "DrawBillboards", "GPoints": "${tinted}", "Scale": 14}}
{"baseline": "draw-billboards"}
{"show": {"op": "DrawBillboards", "GPoints": "${ring}", "Scale": 14, "Texture_": "${photo}", "AtlasSize": [2, 2], "Randomize": 0.4}}
{"baseline": "draw-billboards-atlas"}
{"show": {"op": "DrawPoints", "GPoints": {"op": "RadialPoints", "Count": 60, "Radius": 0.1, "OffsetRadius": 0.8, "Rotations": 2.5, "Scale": [0.5, 1.5]}, "PointSize": 0.4}}
{"baseline": "radial"}
{"show": {"op": "DrawPoints", "GPoints": {"op": "GridPoints", "CountX": 14, "CountY": 6, "CountZ": 1, "Scale": 0.2, "Tiling": "HoneyCombs"}, "PointSize": 0.4}}
{"baseline": "grid"}
{"show": {"op": "DrawPoints", "GPoints": {"op": "_GridPoints_Old", "CountX": 4, "CountY": 4, "CountZ": 4}, "PointSize": 0.25}}
{"baseline": "grid-old"}
{"show": {"op": "DrawPoints", "GPoints": {"op": "SpherePoints", "Count": 300, "Radius": 0.8}, "PointSize": 0.2}}
{"baseline": "sphere"}
{"show": {"op": "DrawLines", "GPoints": {"op": "RepeatAtPoints", "GTargets": "${tinted}", "GPoints": {"op": "RadialPoints", "Count": 5, "Radius": 0.2, "CloseCircleLine": true}}, "LineWidth": 0.2}}
{"baseline": "repeat"}
{"show": {"op": "DrawPoints", "GPoints": {"op": "Point", "Position": [0.8, 0.3, 0], "Size": [2, 1, 1], "Color": "#ffa040"}, "PointSize": 2}}
{"baseline": "point"}
{"show": {"op": "DrawLines", "LineWidth": 1, "GPoints": {"op": "ListToBuffer", "Lists": [
  {"op": "Point", "output": "ResultList", "Position": [-0.8, -0.6, 0], "Color": "#ff4020"},
  {"op": "Point", "output": "ResultList", "Position": [0.8, -0.6, 0]},
  {"op": "Point", "output": "ResultList", "Position": [0, 0.7, 0], "Color": "#20a0ff"},
  {"op": "Point", "output": "ResultList", "Position": [-0.8, -0.6, 0], "Color": "#ff4020"}
]}}}
{"baseline": "closed-list"}
{"show": {"op": "DrawPoints", "GPoints": {"op": "CombineBuffers", "Input": ["${ring}", "${tinted}"]}, "PointSize": 0.4}}
{"baseline": "combine"}
{"show": {"op": "DrawPoints", "GPoints": {"op": "SelectPoints", "Points": "${sheet}", "VolumeScale": 0.5, "FallOff": 2}, "PointSize": 0.8, "ScaleFactor": "F1"}}
{"baseline": "select"}
{"show": {"op": "DrawPoints", "GPoints": {"op": "AddNoise", "Points": "${sheet}", "Strength": 1.5}, "PointSize": 0.3}}
{"baseline": "add-noise"}
{"show": {"op": "DrawPoints", "GPoints": {"op": "MapPointAttributes", "Points": "${sheet}", "WriteTo": "Scale", "ValueTexture": "${ramp}"}, "PointSize": 0.8}}
{"baseline": "map-attributes"}
{"show": {"op": "DrawLines", "GPoints": {"op": "PairPointsForLines", "GPoints": "${ring}", "GTargets": "${tinted}"}, "LineWidth": 0.1}}
{"baseline": "pair"}
{"show": {"op": "DrawPoints", "GPoints": {"op": "PointAttributeFromNoise", "GPoints": "${sheet}", "Red": "For_W", "RedFactor": 100}, "PointSize": 0.4, "ScaleFactor": "F1"}}
{"baseline": "attribute-from-noise"}
{"show": {"op": "DrawPoints", "GPoints": {"op": "RandomizePoints", "Points": "${sheet}", "Position": [0.05, 0.05, 0], "Scale": 0.6, "ColorHSB": [0.5, 1, 0, 0]}, "PointSize": 0.4}}
{"baseline": "randomize"}
{"show": {"op": "DrawPoints", "GPoints": {"op": "FilterPoints", "Points": "${sheet}", "Count": 58, "Step": 4}, "PointSize": 0.4}}
{"baseline": "filter"}
{"show": {"op": "DrawPoints", "GPoints": {"op": "PointsOnMesh", "Mesh": "${cube}", "Count": 1500, "Texture": "${photo}"}, "PointSize": 0.15}}
{"baseline": "on-mesh"}
{"show": {"op": "DrawPoints", "GPoints": {"op": "MeshVerticesToPoints", "Mesh": "${cube}", "OffsetByTBN": [0, 0, 0.1]}, "PointSize": 0.4}}
{"baseline": "at-vertices"}
{"show": {"op": "VisualizePoints", "Points": {"op": "RadialPoints", "Count": 12, "Radius": 0.7}, "Size": 0.2, "LineThickness": 0.1, "PointSize": 0.03}}
{"baseline": "visualize"}

{"logs": {"errors": 0, "warnings": 0}}
