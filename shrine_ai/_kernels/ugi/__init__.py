"""The protocol: reading commands and making answers. A host brings lines, a clock and threads."""
