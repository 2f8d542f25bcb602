"""SPARQL over graphs in memory, with no access to the network."""
