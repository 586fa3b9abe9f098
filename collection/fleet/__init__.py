"""A gallery of kiosks. `protocol`, `connection` and `client` run on a kiosk; the rest runs in the studio."""
