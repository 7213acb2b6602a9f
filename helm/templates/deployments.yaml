{{- range $role, $values := include "arena.roles" . | fromJson }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "arena.metadata" (list $ $role) | nindent 2 }}
spec:
  {{- if $.Values.stopped }}
  replicas: 0
  {{- else if not (dig "autoscaling" "enabled" false $values) }}
  replicas: {{ $values.replicas }}
  {{- end }}
  {{- /* An old pod goes only once a new one has been ready for long enough that every gateway has dialled it. */}}
  minReadySeconds: 2
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  selector:
    matchLabels: {{- include "arena.selector" (list $ $role) | nindent 6 }}
  template: {{- include "arena.pod" (dict "root" $ "component" $role "args" (list $role) "values" $values) | nindent 4 }}
{{- end }}
