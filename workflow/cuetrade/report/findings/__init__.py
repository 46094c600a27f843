"""What each stage's tables say, in plain sentences for the page and the terminal."""
