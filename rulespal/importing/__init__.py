"""From a file to a document: a reader for each format, and one outliner for all."""
