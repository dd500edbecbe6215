"""The motion from one scene's last picture to the next scene's first."""
