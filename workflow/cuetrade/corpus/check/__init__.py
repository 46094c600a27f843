"""What reading a corpus turned up, and the tables and verdict of the `check` target."""
