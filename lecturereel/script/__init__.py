"""Words: templates, cases, displayed numbers, Korean particles and captions. No Manim."""
