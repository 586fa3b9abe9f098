"""How things look wherever they are met: on the kiosk, on the web site and on paper."""
