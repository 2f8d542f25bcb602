"""What every part shares: diagnostics, files and git."""
