{"include": "_common.cue"}

{"show": {"op": "DrawPoints", "GPoints": {"op": "ParticleSystem", "EmitPoints": "${ring}", "MaxParticleCount": 1200, "EmitVelocity": 3}, "PointSize": 0.2, "ScaleFactor": "F1"}}
{"baseline": "particle-system", "time": 0.5}
{"show": {"op": "DrawLines", "GPoints": {"op": "ParticleSystem", "EmitPoints": "${ring}", "MaxParticleCount": 1200, "EmitVelocity": 0, "ParticleForces": [{"op": "TurbulenceForce", "Amount": 12}]}, "LineWidth": 0.1}}
{"baseline": "turbulence", "time": 0.5}
{"show": {"op": "DrawPoints", "GPoints": {"op": "ParticleSystem", "EmitPoints": "${ring}", "MaxParticleCount": 1200, "EmitVelocity": 0, "ParticleForces": [{"op": "DirectionalForce", "Amount": 0.2, "Direction": [1, 0.2, 0]}]}, "PointSize": 0.15}}
{"baseline": "directional", "time": 0.5}
{"show": {"op": "DrawPoints", "GPoints": {"op": "ParticleSystem", "EmitPoints": "${ring}", "MaxParticleCount": 1200, "EmitVelocity": 0, "ParticleForces": [{"op": "TextureMapForce", "SignedNormalMap": "${ramp}", "Amount": 0.2, "Colorize": 0.1, "Colorization": "#ff4020"}]}, "PointSize": 0.15}}
{"baseline": "texture-map", "time": 0.5}
{"show": {"op": "DrawPoints", "GPoints": {"op": "SimNoiseOffset", "GPoints": {"op": "PointSimulation", "GPoints": "${sheet}"}, "Amount": 0.6}, "PointSize": 0.3}}
{"baseline": "sim-noise", "time": 0.5}
{"show": {"op": "DrawPoints", "GPoints": {"op": "SimForceOffset", "GPoints": {"op": "PointSimulation", "GPoints": "${sheet}"}, "RadialForce": 1, "Radius": 0.5, "RadiusFallOff": 0.5}, "PointSize": 0.3}}
{"baseline": "sim-force", "time": 0.5}
{"show": {"op": "DrawPoints", "GPoints": {"op": "SimDisplacePoints2d", "GPoints": {"op": "PointSimulation", "GPoints": "${sheet}"}, "Texture": {"op": "RadialGradient"}, "DisplaceAmount": 0.5}, "PointSize": 0.3}}
{"baseline": "sim-displace", "time": 0.5}
{"show": {"op": "DrawLines", "GPoints": {"op": "PointTrailFast", "GPoints": {"op": "SimNoiseOffset", "GPoints": {"op": "PointSimulation", "GPoints": "${ring}"}, "Amount": 1.5}, "TrailLength": 25}, "LineWidth": 0.12}}
{"baseline": "trail", "time": 0.5}
{"show": {"op": "DrawConnectionLines", "PointsA_": {"op": "SpherePoints", "Radius": 0.8}, "StepCount": 30, "LineWidth": 12}}
{"baseline": "connection-lines", "time": 0.5}

{"logs": {"errors": 0, "warnings": 0}}
