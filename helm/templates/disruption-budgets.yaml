{{- if .Values.disruptionBudgets }}
{{- range $role, $_ := include "arena.roles" . | fromJson }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "arena.metadata" (list $ $role) | nindent 2 }}
spec:
  maxUnavailable: 1
  {{- /* Without Postgres no pod is ready, and that must not hold up the draining of a node. */}}
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "arena.selector" (list $ $role) | nindent 6 }}
{{- end }}
{{- end }}
