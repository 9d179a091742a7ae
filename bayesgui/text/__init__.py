"""Numbers and sentences, without Qt."""
