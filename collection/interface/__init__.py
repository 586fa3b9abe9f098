"""The kiosk's messages and the translations that come with it, for the kiosk and the studio alike."""
