"""One module a file format. Each turns a file's content into `Records`."""
