{{/* Takes (list $ SERVICE), where SERVICE is postgres or redis. */}}
{{- define "arena.trialService" -}}
apiVersion: v1
kind: Service
metadata: {{- include "arena.metadata" . | nindent 2 }}
spec:
  selector: {{- include "arena.selector" . | nindent 4 }}
  ports:
    - {name: {{ last . }}, port: {{ (get (first .).Values (last .)).trial.port }}, targetPort: {{ last . }}}
{{- end }}
