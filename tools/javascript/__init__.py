"""All of the npm package that comes from the Python source: `python -m tools.javascript`."""
