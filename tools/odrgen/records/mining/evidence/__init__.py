"""The evidence in history for the options that were considered, and the comments in which a record cites it."""
