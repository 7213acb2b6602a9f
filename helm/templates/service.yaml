apiVersion: v1
kind: Service
metadata:
  {{- include "arena.metadata" (list . "gateway") | nindent 2 }}
  {{- with .Values.service.annotations }}
  annotations: {{ toJson . }}
  {{- end }}
spec:
  type: {{ .Values.service.type }}
  {{- if eq .Values.service.type "LoadBalancer" }}
  {{- /* Keeps each visitor's own address, which the allowances are counted against. */}}
  externalTrafficPolicy: Local
  {{- end }}
  selector: {{- include "arena.selector" (list . "gateway") | nindent 4 }}
  ports:
    - {name: http, port: {{ .Values.service.port }}, targetPort: http}
