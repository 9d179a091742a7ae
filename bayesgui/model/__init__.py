"""Frozen scenario types, their edits and inference, without Qt or I/O."""
