"""Networks: the type, generators, traversal and layout."""
