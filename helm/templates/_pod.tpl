{{/* What the `restricted` Pod Security level asks of a pod. Takes its user and group ids. */}}
{{- define "arena.confinedPod" -}}
automountServiceAccountToken: false
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  seccompProfile: {type: RuntimeDefault}
  {{- range $field, $value := . }}
  {{- if $value }}
  {{ $field }}: {{ toJson $value }}
  {{- end }}
  {{- end }}
{{- end }}

{{- define "arena.confinedContainer" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{/*
A pod of the arena's own image. Takes a dict of root, component, args and values (the role's, or `jobs`).
A role is kept running and probed; anything else runs once.
*/}}
{{- define "arena.pod" -}}
{{- $ := .root }}
{{- $component := .component }}
{{- $isRole := hasKey .values "replicas" }}
{{- $pod := deepCopy $.Values.pod }}
{{- range $key, $value := .values.pod }}{{ $_ := set $pod $key $value }}{{ end }}
{{- $image := $.Values.image }}
{{- $settings := include (printf "arena.settings.%s" $component) $ }}
{{- $authorities := dict }}
{{- range $service := list "postgres" "redis" }}
{{- if contains (printf "/etc/proving-ground/%s/" $service) $settings }}
{{- $_ := set $authorities $service (get $.Values $service).caSecret }}
{{- end }}
{{- end -}}
metadata:
  labels:
    {{- merge (include "arena.selector" (list $ $component) | fromYaml) $pod.labels | toYaml | nindent 4 }}
  {{- with $pod.annotations }}
  annotations: {{ toJson . }}
  {{- end }}
spec:
  {{- include "arena.confinedPod" (pick $pod "runAsUser" "runAsGroup") | nindent 2 }}
  {{- range $field, $value := pick $pod "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
  {{- if $value }}
  {{ $field }}: {{ toJson $value }}
  {{- end }}
  {{- end }}
  {{- with $image.pullSecrets }}
  imagePullSecrets:
    {{- range . }}
    - name: {{ quote . }}
    {{- end }}
  {{- end }}
  {{- if $isRole }}
  terminationGracePeriodSeconds: {{ add .values.drainSeconds (.values.preStopSeconds | default 0) }}
  {{- with $pod.spreadOver }}
  topologySpreadConstraints:
    {{- range . }}
    - topologyKey: {{ . }}
      maxSkew: 1
      whenUnsatisfiable: {{ $pod.whenUnspreadable }}
      labelSelector:
        matchLabels: {{- include "arena.selector" (list $ $component) | nindent 10 }}
      matchLabelKeys: [pod-template-hash]
    {{- end }}
  {{- end }}
  {{- else }}
  restartPolicy: Never
  {{- end }}
  containers:
    - name: {{ $component }}
      image: "{{ $image.repository }}{{ if $image.digest }}@{{ $image.digest }}{{ else }}:{{ $image.tag | default $.Chart.AppVersion }}{{ end }}"
      imagePullPolicy: {{ $image.pullPolicy }}
      args: {{ toJson .args }}
      env:
        - name: POD_IP
          valueFrom:
            fieldRef: {fieldPath: status.podIP}
        {{- $settings = print $settings (include "arena.env" (list "PROVING_GROUND_LOG" $.Values.arena.log)) }}
        {{- $settings = print $settings (include "arena.env" (list "PROVING_GROUND_LOG_JSON" "true")) }}
        {{- if $isRole }}
        {{- $settings = print $settings (include "arena.env" (list "PROVING_GROUND_OPS_LISTEN" (printf "%s:%v" $.Values.listen.host $.Values.listen.ops))) }}
        {{- $settings = print $settings (include "arena.env" (list "OTEL_EXPORTER_OTLP_ENDPOINT" $.Values.arena.otlpEndpoint)) }}
        {{- end }}
        {{- /* The operator's variables replace the chart's: server-side apply refuses a name that stands twice. */}}
        {{- $replaced := list }}
        {{- range $pod.env }}{{ $replaced = append $replaced .name }}{{ end }}
        {{- $env := list }}
        {{- range fromYamlArray $settings }}
        {{- if not (has .name $replaced) }}{{ $env = append $env . }}{{ end }}
        {{- end }}
        {{- concat $env $pod.env | toYaml | nindent 8 }}
      resources: {{ toJson .values.resources }}
      terminationMessagePolicy: FallbackToLogsOnError
      {{- include "arena.confinedContainer" $ | nindent 6 }}
      {{- if $isRole }}
      ports:
        - {name: ops, containerPort: {{ $.Values.listen.ops }}}
        {{- with get (dict "gateway" "http" "match-worker" "link") $component }}
        - {name: {{ . }}, containerPort: {{ get $.Values.listen . }}}
        {{- end }}
      {{- /* A role that waits for Postgres or for the migration is alive but not ready, so it is never restarted for that. */}}
      livenessProbe:
        httpGet: {path: /healthz, port: ops}
        periodSeconds: 10
        timeoutSeconds: 5
        failureThreshold: 6
        terminationGracePeriodSeconds: 10
      readinessProbe:
        httpGet: {path: /readyz, port: ops}
        periodSeconds: 2
        timeoutSeconds: 2
        failureThreshold: 3
      {{- with .values.preStopSeconds }}
      lifecycle:
        preStop:
          sleep: {seconds: {{ . }}}
      {{- end }}
      {{- end }}
  {{- with $authorities }}
      volumeMounts:
        {{- range $service, $_ := . }}
        - {name: {{ $service }}-ca, mountPath: /etc/proving-ground/{{ $service }}, readOnly: true}
        {{- end }}
  volumes:
    {{- range $service, $secret := . }}
    - name: {{ $service }}-ca
      secret:
        secretName: {{ quote $secret.name }}
        items: [{key: {{ quote $secret.key }}, path: ca.crt}]
    {{- end }}
  {{- end }}
{{- end }}
