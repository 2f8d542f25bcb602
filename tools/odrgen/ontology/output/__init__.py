"""The generated files: their names, their bytes, and the folder that holds them."""
