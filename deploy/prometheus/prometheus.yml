# An example. Save what `collection kiosk metrics-token` prints in the file named below.
rule_files:
  - alerts.yml

scrape_configs:
  - job_name: gallery-studio
    scrape_interval: 1m
    scheme: https
    authorization:
      credentials_file: gallery-studio.token
    static_configs:
      - targets: [studio.example.org]
