"""A test of a running operator from outside: make copies of a sample, edit them, and watch."""
