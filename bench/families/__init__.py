"""Generators of inputs at any size. Each module also runs as a script."""
