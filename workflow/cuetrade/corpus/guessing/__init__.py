"""What `cuetrade init` proposes for a config, and a run never guesses by itself."""
