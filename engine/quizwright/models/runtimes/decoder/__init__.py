"""Runs our own language model in int8, reading each shared prefix once and giving its inner states to the judge."""
