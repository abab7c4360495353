"""Trains Expert's instincts by self-play: `python -m fivehundred_bots.expert.training --help`."""
