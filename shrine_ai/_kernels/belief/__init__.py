"""What a player knows: their view, where unseen cards can be, and the opponent's choices."""
