"""Human listeners' weights, and how close each method comes to their responses."""
