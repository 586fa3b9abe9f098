"""Reading the kiosk aloud."""
