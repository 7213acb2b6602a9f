{{- /*
Not a hook: before the install the trial's Postgres is not there, and after it `--wait` would be waiting for roles that
wait for the migration. A Job cannot be changed, so each revision and each change of its pod gets a new name.
*/}}
{{- if not .Values.stopped }}
{{- $pod := include "arena.pod" (dict "root" . "component" "migrate" "args" (list "migrate") "values" .Values.jobs) }}
{{- $metadata := include "arena.metadata" (list . "migrate") | fromYaml }}
{{- $_ := set $metadata "name" (printf "%s-%s" $metadata.name (print $pod .Release.Revision | sha256sum | trunc 8)) }}
apiVersion: batch/v1
kind: Job
metadata: {{- toYaml $metadata | nindent 2 }}
spec:
  template: {{- $pod | nindent 4 }}
{{- end }}
