"""Packs: a campaign, rules, scripts and pictures in one folder or ZIP."""
