"""Mixtures of Gaussians that learn categories trial by trial, without labels."""
