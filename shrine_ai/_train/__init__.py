"""Teaching the nets by self-play."""
