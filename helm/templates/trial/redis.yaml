{{- if include "arena.isTrial" .Values.redis }}
{{- $trial := .Values.redis.trial }}
{{ include "arena.trialService" (list . "redis") }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "arena.metadata" (list . "redis") | nindent 2 }}
spec:
  replicas: 1
  {{- /* With two at once, a worker could write frames to one and a gateway wait for them on the other. */}}
  strategy: {type: Recreate}
  selector:
    matchLabels: {{- include "arena.selector" (list . "redis") | nindent 6 }}
  template:
    metadata:
      labels: {{- include "arena.selector" (list . "redis") | nindent 8 }}
    spec:
      {{- include "arena.confinedPod" (dict "runAsUser" 999 "runAsGroup" 999) | nindent 6 }}
      containers:
        - name: redis
          image: {{ quote $trial.image }}
          {{- /* It holds nothing that cannot be lost, so it writes nothing to disk. */}}
          args: [redis-server, --port, {{ quote $trial.port }}, --save, "", --requirepass, $(REDIS_PASSWORD),
            --maxmemory, 192mb, --maxmemory-policy, volatile-ttl]
          env: {{- include "arena.env.password" (list . "REDIS_PASSWORD" "redis") | indent 12 }}
          ports:
            - {name: redis, containerPort: {{ $trial.port }}}
          readinessProbe:
            tcpSocket: {port: redis}
            periodSeconds: 2
          resources: {{ toJson $trial.resources }}
          {{- include "arena.confinedContainer" . | nindent 10 }}
{{- end }}
