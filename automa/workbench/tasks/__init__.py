"""What the page asks for. `engine.call("writing.hover", {…})` runs `writing.hover(workspace, …)`.

A task gives plain values, dataclasses or bytes. One that yields is worked out a step at a time.
"""
