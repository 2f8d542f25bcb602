"""Keeps the pages that list a folder's records up to date."""
