"""What every part of the package shares: diagnostics, files, git and Unicode."""
