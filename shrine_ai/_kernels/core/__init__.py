"""The rules of Shrine and the dealing, compiled. Nothing else in the project knows them."""
