"""What the C library adds to the rest: who may ask what, and answers as the service gives them."""
