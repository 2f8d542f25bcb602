"""Readers that turn the files of a project into frozen models with source positions."""
