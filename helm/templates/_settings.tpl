{{/* What each command is told. A role is given no secret that it has no use for. Each takes the root context. */}}

{{- define "arena.settings.gateway" }}
{{- include "arena.env.postgres" . }}
{{- include "arena.env.redis" . }}
{{- include "arena.env.clusterSecret" . }}
{{- include "arena.env.adminKey" . }}
{{- include "arena.env" (list "PROVING_GROUND_LISTEN" (printf "%s:%v" .Values.listen.host .Values.listen.http)) }}
{{- include "arena.env" (list "PROVING_GROUND_PUBLIC_URL" (include "arena.publicUrl" .)) }}
{{- include "arena.env" (list "PROVING_GROUND_SIGNUP" .Values.arena.signup) }}
{{- include "arena.env" (list "PROVING_GROUND_TRUSTED_PROXIES" (join "," .Values.arena.trustedProxies)) }}
{{- include "arena.env" (list "PROVING_GROUND_SEATS_PER_OWNER" (int .Values.arena.seatsPerOwner)) }}
{{- /* For `admin`, run with `kubectl exec`. */}}
{{- include "arena.env" (list "PROVING_GROUND_SERVER" (printf "http://localhost:%v" .Values.listen.http)) }}
{{- end }}

{{- define "arena.settings.match-worker" }}
{{- include "arena.env.postgres" . }}
{{- include "arena.env.redis" . }}
{{- include "arena.env.clusterSecret" . }}
{{- include "arena.env" (list "PROVING_GROUND_LISTEN" (printf "%s:%v" .Values.listen.host .Values.listen.link)) }}
{{- /* Gateways dial each worker itself, even a draining one, and a Deployment's pods have no names in DNS. */}}
{{- include "arena.env" (list "PROVING_GROUND_ADVERTISE" (printf "$(POD_IP):%v" .Values.listen.link)) }}
{{- include "arena.env" (list "PROVING_GROUND_CAPACITY" (int .Values.arena.capacity)) }}
{{- end }}

{{- define "arena.settings.rating-worker" }}
{{- include "arena.env.postgres" . }}
{{- end }}

{{- define "arena.settings.house-bots" }}
{{- include "arena.env.clusterSecret" . }}
{{- include "arena.env" (list "PROVING_GROUND_GATEWAY" (include "arena.gatewayUrl" .)) }}
{{- include "arena.env" (list "PROVING_GROUND_EXHIBITIONS" (int .Values.arena.exhibitions)) }}
{{- end }}

{{- define "arena.settings.migrate" }}
{{- include "arena.env.postgres" . }}
{{- end }}

{{- define "arena.settings.test" }}
{{- include "arena.env.adminKey" . }}
{{- include "arena.env" (list "PROVING_GROUND_SERVER" (include "arena.gatewayUrl" .)) }}
{{- end }}

{{/* Takes (list NAME VALUE), and leaves an empty one out. */}}
{{- define "arena.env" }}
{{- if toString (last .) }}
- name: {{ first . }}
  value: {{ toString (last .) | quote }}
{{- end }}
{{- end }}

{{/* Takes (list NAME (dict "name" SECRET "key" KEY)), and leaves it out if no Secret is named. */}}
{{- define "arena.secretEnv" }}
{{- if (last .).name }}
- name: {{ first . }}
  valueFrom:
    secretKeyRef: {{ toJson (last .) }}
{{- end }}
{{- end }}

{{- define "arena.env.clusterSecret" }}
{{- include "arena.secretEnv" (list "PROVING_GROUND_CLUSTER_SECRET" (dict "name" (include "arena.keysSecret" .) "key" "secret")) }}
{{- end }}

{{- define "arena.env.adminKey" }}
{{- include "arena.secretEnv" (list "PROVING_GROUND_ADMIN_KEY" (dict "name" (include "arena.keysSecret" .) "key" "admin-key")) }}
{{- end }}

{{/* Takes (list $ NAME SERVICE), where SERVICE is postgres or redis. It is never put in a URL, so it needs no escaping. */}}
{{- define "arena.env.password" }}
{{- $ := first . }}
{{- $service := get $.Values (last .) }}
{{- $secret := $service.passwordSecret }}
{{- if and (include "arena.isTrial" $service) (not $secret.name) }}
{{- $secret = dict "name" (include "arena.generatedSecret" $) "key" (printf "%s-password" (last .)) }}
{{- end }}
{{- include "arena.secretEnv" (list (index . 1) $secret) }}
{{- end }}

{{- define "arena.env.postgres" }}
{{- $postgres := .Values.postgres }}
{{- $trial := printf "postgres://arena@%s-postgres:%v/arena" (include "arena.name" .) $postgres.trial.port }}
{{- include "arena.secretEnv" (list "DATABASE_URL" $postgres.urlSecret)
  | default (include "arena.env" (list "DATABASE_URL" ($postgres.url | default $trial))) }}
{{- include "arena.env.password" (list . "PGPASSWORD" "postgres") }}
{{- if $postgres.caSecret.name }}
{{- include "arena.env" (list "PGSSLROOTCERT" "/etc/proving-ground/postgres/ca.crt") }}
{{- end }}
{{- end }}

{{- define "arena.env.redis" }}
{{- $redis := .Values.redis }}
{{- $trial := printf "redis://%s-redis:%v" (include "arena.name" .) $redis.trial.port }}
{{- include "arena.secretEnv" (list "REDIS_URL" $redis.urlSecret)
  | default (include "arena.env" (list "REDIS_URL" ($redis.url | default $trial))) }}
{{- include "arena.env.password" (list . "REDIS_PASSWORD" "redis") }}
{{- if $redis.caSecret.name }}
{{- include "arena.env" (list "SSL_CERT_FILE" "/etc/proving-ground/redis/ca.crt") }}
{{- /* The file alone would take the place of the system's authorities, which a trace collector may need. */}}
{{- include "arena.env" (list "SSL_CERT_DIR" "/etc/ssl/certs") }}
{{- end }}
{{- end }}
