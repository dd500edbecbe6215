"""Pretraining as a radio that scans every band and stores every station."""
