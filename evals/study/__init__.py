"""The experiments in section 4 of the C3E paper."""
