"""What history shows of the options that were weighed, and how a record cites it."""
