"""The Controller, the Critic and the Editor, between intake and finish."""
