"""Meeting counted instructions by choosing among whole sentences."""
