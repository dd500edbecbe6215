"""Structure that can be learned, against noise that cannot."""
