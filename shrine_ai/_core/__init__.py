"""The rules of Shrine, compiled. Nothing else in the project knows them."""
