"""The tool: command line, build and cache, rendering, speech and exports."""

__version__ = "0.1.0"
