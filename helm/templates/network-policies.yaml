{{- /* A selector of the release's pods. Takes (list $ COMPONENT…). */}}
{{- define "arena.podsOf" -}}
podSelector:
  matchLabels: {{- include "arena.selector" (list (first .)) | nindent 4 }}
  {{- with rest . }}
  matchExpressions:
    - {key: app.kubernetes.io/component, operator: In, values: {{ toJson . }}}
  {{- end }}
{{- end }}

{{- with .Values.networkPolicy }}
{{- if .enabled }}
{{- /* Shuts every pod of the release, but for its metrics. The policies below each open one port. */}}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "arena.metadata" (list $ "pods") | nindent 2 }}
spec:
  {{- include "arena.podsOf" (list $) | nindent 2 }}
  policyTypes: [Ingress{{ if .restrictEgress }}, Egress{{ end }}]
  {{- with .metricsFrom }}
  ingress:
    - ports: [{port: {{ $.Values.listen.ops }}}]
      from: {{ toJson . }}
  {{- end }}
  {{- if .restrictEgress }}
  egress:
    - to:
        - {{ include "arena.podsOf" (list $) | indent 10 | trim }}
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    {{- range .egress }}
    - {{ toJson . }}
    {{- end }}
  {{- end }}

{{- $doors := list
  (dict "of" "gateway" "port" $.Values.listen.http "for" (list "house-bots" "test"))
  (dict "of" "match-worker" "port" $.Values.listen.link "for" (list "gateway")) }}
{{- if include "arena.isTrial" $.Values.postgres }}
{{- $doors = append $doors (dict "of" "postgres" "port" $.Values.postgres.trial.port "for" (list "gateway" "match-worker" "rating-worker" "migrate")) }}
{{- end }}
{{- if include "arena.isTrial" $.Values.redis }}
{{- $doors = append $doors (dict "of" "redis" "port" $.Values.redis.trial.port "for" (list "gateway" "match-worker")) }}
{{- end }}
{{- $publicFrom := .publicFrom }}
{{- range $doors }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "arena.metadata" (list $ .of) | nindent 2 }}
spec:
  {{- include "arena.podsOf" (list $ .of) | nindent 2 }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: {{ .port }}}]
      from:
        - {{ include "arena.podsOf" (prepend .for $) | indent 10 | trim }}
    {{- if eq .of "gateway" }}
    - ports: [{port: {{ .port }}}]
      {{- with $publicFrom }}
      from: {{ toJson . }}
      {{- end }}
    {{- end }}
{{- end }}
{{- end }}
{{- end }}
