"""Many rows through one graph, in a way that survives being killed."""
