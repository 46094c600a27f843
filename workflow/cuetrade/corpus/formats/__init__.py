"""One reader for each kind of file. `layouts/` says which files make up a corpus."""
