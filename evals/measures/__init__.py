"""The measures. None of them uses the product's own checking or counting."""
