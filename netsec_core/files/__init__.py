"""Files in and out: readers, writers and data sets."""
