apiVersion: 1
providers:
  - name: proving-ground
    folder: PROVING GROUND
    type: file
    options: {path: /etc/grafana/dashboards}
