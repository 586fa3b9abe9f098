"""Other ways in: large print, low reach, the keypad, a single switch, and speech."""
