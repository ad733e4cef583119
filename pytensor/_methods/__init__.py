"""What Tensor takes as methods and properties, besides the functions of the namespace."""
