"""The current release as a static web site, which needs no script and loads nothing from elsewhere."""
