"""Each recording's speaker, language, split and columns, from its path or a table."""
