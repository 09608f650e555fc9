"""Drives `tixlctl mcp` with the official Python SDK: build, look, break, diagnose, mend.

Usage: scripts/python crates/tixlctl/tests/mcp_sdk.py target/release/tixlctl
"""

import asyncio
import base64
import socket
import sys
import tempfile
from pathlib import Path

from mcp import Client, StdioServerParameters

WIRE = {"method": "connect", "sourceChildId": "cube", "targetChildId": "draw", "targetInput": "Mesh"}


async def use(client, tool, **arguments):
    """The text and the picture of a call that must succeed."""
    result = await client.call_tool(tool, arguments)
    text = result.content[0].text
    assert not result.is_error, text
    pictures = [base64.b64decode(block.data) for block in result.content if block.type == "image"]
    return text, next(iter(pictures), None)


async def build_break_and_mend(client):
    tools = {tool.name for tool in (await client.list_tools()).tools}
    assert {"find_operators", "edit", "look", "diagnose", "call"} <= tools, tools

    await use(client, "project", action="new", name="Scene")
    found, _ = await use(client, "find_operators", query="cube", names=["DrawMesh"])
    assert "CubeMesh" in found and "in  Mesh" in found, found

    steps = [
        {"method": "addOp", "symbolName": "CubeMesh", "name": "cube", "inputs": {"Rotation": "[30, 40, 0]"}},
        {"method": "addOp", "symbolName": "DrawMesh", "name": "draw", "inputs": {"Color": "#ff8000"}},
        WIRE,
    ]
    text, healthy = await use(client, "edit", steps=steps, show="draw", look=True)
    assert "content covers" in text and healthy.startswith(b"\x89PNG"), text
    assert (await use(client, "diagnose"))[0] == "no findings"

    move = {"method": "setInput", "childId": "cube", "inputName": "Center"}
    faults = [
        ({"method": "disconnect", "targetChildId": "draw", "targetInput": "Mesh"}, "draw (DrawMesh) input Mesh", WIRE),
        ({**move, "value": [50, 0, 0]}, "cube (CubeMesh) input Center", {**move, "value": "[0, 0, 0]"}),
    ]
    for fault, culprit, remedy in faults:
        await use(client, "edit", steps=[fault])
        text, broken = await use(client, "look")
        assert "empty" in text and broken != healthy, text
        findings, _ = await use(client, "diagnose")
        assert culprit in findings, findings

        _, mended = await use(client, "edit", steps=[remedy], look=True)
        assert mended == healthy
        assert (await use(client, "diagnose"))[0] == "no findings"

    refusal = await client.call_tool("edit", {"steps": [{**move, "inputName": "Centre", "value": "[0, 0, 0]"}]})
    assert refusal.is_error and "Center" in refusal.content[0].text, refusal


async def main(tixlctl):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    # "legacy" is the `initialize` handshake; "auto" takes the newest one that both sides know.
    for mode in ["auto", "legacy"]:
        with tempfile.TemporaryDirectory() as projects:
            arguments = ["--port", str(port), "mcp", "--projects", projects]
            async with Client(StdioServerParameters(command=tixlctl, args=arguments), mode=mode) as client:
                await build_break_and_mend(client)
            with socket.socket() as probe:
                assert probe.connect_ex(("127.0.0.1", port)) != 0, "the editor outlived the server"
        print(f"mcp_sdk ({mode}): ok")


if __name__ == "__main__":
    asyncio.run(main(str(Path(sys.argv[1]).resolve())))
