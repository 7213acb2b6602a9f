{{- /* files/ holds links to the rules and dashboards in deploy/. Helm follows them, and packages what they point to. */}}
{{- with .Values.monitoring.serviceMonitor }}
{{- if .enabled }}
---
apiVersion: v1
kind: Service
metadata: {{- include "arena.metadata" (list $ "metrics") | nindent 2 }}
spec:
  clusterIP: None
  {{- /* A pod that is not ready is the one whose metrics are wanted most. */}}
  publishNotReadyAddresses: true
  selector: {{- include "arena.selector" (list $) | nindent 4 }}
  ports:
    - {name: ops, port: {{ $.Values.listen.ops }}, targetPort: ops}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata: {{- include "arena.metadata" (list $ "metrics" .labels) | nindent 2 }}
spec:
  selector:
    matchLabels: {{- include "arena.selector" (list $ "metrics") | nindent 6 }}
  endpoints:
    - port: ops
      interval: {{ .interval }}
{{- end }}
{{- end }}

{{- with .Values.monitoring.rules }}
{{- if .enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {{- include "arena.metadata" (list $ "rules" .labels) | nindent 2 }}
{{- $rules := $.Files.Get "files/rules.yml" | required "files/rules.yml is missing from the chart" }}
{{- with .repositoryUrl }}
{{- $rules = replace "runbook_url: " (printf "runbook_url: %s/" (trimSuffix "/" .)) $rules }}
{{- end }}
spec: {{- $rules | nindent 2 }}
{{- end }}
{{- end }}

{{- $dashboards := .Values.monitoring.dashboards }}
{{- if $dashboards.enabled }}
{{- range $path, $_ := .Files.Glob "files/dashboards/*.json" }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "arena.metadata" (list $ (base $path | trimSuffix ".json" | printf "dashboard-%s") $dashboards.labels) | nindent 2 }}
  {{- with $dashboards.annotations }}
  annotations: {{ toJson . }}
  {{- end }}
data:
  {{- /* The sidecar writes every chart's dashboards into one folder, under these names. */}}
  proving-ground-{{ base $path }}: {{ $.Files.Get $path | toJson }}
{{- else }}
{{- fail "files/dashboards is missing from the chart" }}
{{- end }}
{{- end }}
