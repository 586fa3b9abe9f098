# After a change, run: promtool test rules alerts-test.yml
groups:
  - name: gallery
    rules:
      - alert: StudioDown
        expr: up{job="gallery-studio"} == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The studio does not answer. Kiosks carry on with the release that they have.

      - alert: KioskUnreachable
        expr: gallery_kiosk_status{status="unreachable"} == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.kiosk }} has stopped reporting. Check its power and its network."

      - alert: KioskOutOfService
        expr: gallery_kiosk_release == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.kiosk }} has no release to show. See its error on the Fleet page."

      - alert: KioskFailing
        expr: gallery_kiosk_failing == 1 unless on(job, instance, kiosk) gallery_kiosk_status{status="unreachable"} == 1
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.kiosk }} keeps reporting an error. See the Fleet page."

      - alert: KioskBehind
        expr: gallery_kiosk_behind == 1 unless on(job, instance, kiosk) gallery_kiosk_status{status="unreachable"} == 1
        for: 2h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.kiosk }} is not showing the current release. See the Fleet page."
