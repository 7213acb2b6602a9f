{{- if include "arena.isTrial" .Values.postgres }}
{{- $trial := .Values.postgres.trial }}
{{- /* An upgrade that is given any value forgets the others, and would put an empty database in place of the arena's. */}}
{{- if and .Release.IsUpgrade (not (lookup "v1" "Service" .Release.Namespace (printf "%s-postgres" (include "arena.name" .)))) }}
{{- $gateway := include "arena.selector" (list . "gateway") | fromYaml }}
{{- range (lookup "apps/v1" "Deployment" .Release.Namespace "").items }}
{{- if deepEqual .spec.selector.matchLabels $gateway }}
{{- fail "this upgrade would move the arena to a new, empty trial Postgres. Pass your values again, or add --reuse-values. To start afresh, uninstall first." }}
{{- end }}
{{- end }}
{{- end }}
{{ include "arena.trialService" (list . "postgres") }}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "arena.metadata" (list . "postgres") | nindent 2 }}
spec:
  serviceName: {{ include "arena.name" . }}-postgres
  replicas: 1
  selector:
    matchLabels: {{- include "arena.selector" (list . "postgres") | nindent 6 }}
  {{- /* Nothing here names the arena's version, so that an upgrade leaves the database running. */}}
  template:
    metadata:
      labels: {{- include "arena.selector" (list . "postgres") | nindent 8 }}
    spec:
      {{- /* 999 is the image's own user. */}}
      {{- include "arena.confinedPod" (dict "runAsUser" 999 "runAsGroup" 999 "fsGroup" 999 "fsGroupChangePolicy" "OnRootMismatch") | nindent 6 }}
      containers:
        - name: postgres
          image: {{ quote $trial.image }}
          args: [postgres, --max_connections=300]
          env:
            - {name: POSTGRES_USER, value: arena}
            - {name: POSTGRES_DB, value: arena}
            - {name: PGPORT, value: {{ quote $trial.port }}}
            {{- /* Its user must own the folder, and does not own the volume's root. */}}
            - {name: PGDATA, value: /var/lib/postgresql/data/pgdata}
            {{- include "arena.env.password" (list . "POSTGRES_PASSWORD" "postgres") | indent 12 }}
          ports:
            - {name: postgres, containerPort: {{ $trial.port }}}
          {{- /* While the image sets the database up, it listens on its socket file alone. */}}
          readinessProbe:
            tcpSocket: {port: postgres}
            periodSeconds: 2
          resources: {{ toJson $trial.resources }}
          {{- include "arena.confinedContainer" . | nindent 10 }}
          volumeMounts:
            - {name: data, mountPath: /var/lib/postgresql/data}
            - {name: socket, mountPath: /var/run/postgresql}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: socket, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        {{- with $trial.storageClass }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests: {storage: {{ quote $trial.storage }}}
{{- end }}
