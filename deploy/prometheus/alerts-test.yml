rule_files: [alerts.yml]
tests:
  - interval: 1m
    input_series:
      - {series: 'gallery_kiosk_status{kiosk="Door", status="unreachable"}', values: 0x5 1x200}
      - {series: 'gallery_kiosk_behind{kiosk="Door"}', values: 1x205}
      - {series: 'gallery_kiosk_status{kiosk="Window", status="unreachable"}', values: 0x205}
      - {series: 'gallery_kiosk_behind{kiosk="Window"}', values: 1x205}
    alert_rule_test:
      - {eval_time: 12m, alertname: KioskUnreachable, exp_alerts: []}
      - eval_time: 20m
        alertname: KioskUnreachable
        exp_alerts:
          - exp_labels: {kiosk: Door, status: unreachable, severity: warning}
            exp_annotations: {summary: Door has stopped reporting. Check its power and its network.}
      # An unreachable kiosk raises one alert, not three.
      - eval_time: 3h
        alertname: KioskBehind
        exp_alerts:
          - exp_labels: {kiosk: Window, severity: warning}
            exp_annotations: {summary: Window is not showing the current release. See the Fleet page.}
