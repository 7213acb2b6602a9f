{{- range $role, $values := include "arena.roles" . | fromJson }}
{{- if and (dig "autoscaling" "enabled" false $values) (not $.Values.stopped) }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {{- include "arena.metadata" (list $ $role) | nindent 2 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ include "arena.name" $ }}-{{ $role }}}
  minReplicas: {{ $values.autoscaling.minReplicas }}
  maxReplicas: {{ $values.autoscaling.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ $values.autoscaling.targetCpuPercent }}}
  behavior:
    {{- /* All that a leaving pod holds lands on its peers at once. */}}
    scaleDown:
      policies: [{type: Pods, value: 1, periodSeconds: 60}]
{{- end }}
{{- end }}
