{{/* Short enough for the longest name made from it. A release's name may start with a digit, and a Service's may not. */}}
{{- define "arena.name" -}}
{{- $name := .Values.fullnameOverride | default .Release.Name | replace "." "-" -}}
{{ regexReplaceAll "^([0-9])" $name "arena-${1}" | trunc 42 | trimSuffix "-" }}
{{- end }}

{{/* Each role's command, and its values. */}}
{{- define "arena.roles" -}}
{{ dict "gateway" .Values.gateway "match-worker" .Values.matchWorker "rating-worker" .Values.ratingWorker "house-bots" .Values.houseBots | toJson }}
{{- end }}

{{/* Takes (list $) for the whole release, or (list $ COMPONENT). */}}
{{- define "arena.selector" -}}
app.kubernetes.io/name: {{ (first .).Chart.Name }}
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
{{- range rest . }}
app.kubernetes.io/component: {{ . }}
{{- end }}
{{- end }}

{{/* Takes (list $ COMPONENT) or (list $ COMPONENT LABELS). */}}
{{- define "arena.metadata" -}}
{{- $ := first . }}
{{- $component := index . 1 -}}
name: {{ include "arena.name" $ }}-{{ $component }}
namespace: {{ $.Release.Namespace | quote }}
labels:
  {{- include "arena.selector" (list $ $component) | nindent 2 }}
  app.kubernetes.io/version: {{ $.Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ $.Release.Service }}
  helm.sh/chart: {{ $.Chart.Name }}-{{ $.Chart.Version | replace "+" "_" }}
  {{- range $label, $value := rest (rest .) | first }}
  {{ $label }}: {{ toString $value | quote }}
  {{- end }}
{{- end }}

{{/* Takes .Values.postgres or .Values.redis. Empty if the operator has named a server. */}}
{{- define "arena.isTrial" -}}
{{ if not (or .url .urlSecret.name) }}true{{ end }}
{{- end }}

{{- define "arena.generatedSecret" -}}
{{ include "arena.name" . }}-keys
{{- end }}

{{- define "arena.keysSecret" -}}
{{ .Values.existingSecret | default (include "arena.generatedSecret" .) }}
{{- end }}

{{- define "arena.gatewayUrl" -}}
http://{{ include "arena.name" . }}-gateway:{{ .Values.service.port }}
{{- end }}

{{- define "arena.publicUrl" -}}
{{- if .Values.arena.publicUrl }}{{ .Values.arena.publicUrl }}
{{- else if .Values.ingress.enabled }}http{{ if .Values.ingress.tlsSecret }}s{{ end }}://{{ .Values.ingress.host }}
{{- end }}
{{- end }}
