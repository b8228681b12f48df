"""The referee of matches between engines, with `statistics` and the conformance `check`."""
