"""The rating list: of one match, or of any number of files."""
