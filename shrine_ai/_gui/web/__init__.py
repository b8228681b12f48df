"""The web application: its routes, its server and its page."""
