{{- $pod := include "arena.pod" (dict "root" . "component" "test" "args" (list "admin" "smoke") "values" .Values.jobs) | fromYaml }}
{{- $hook := dict "annotations" (dict "helm.sh/hook" "test" "helm.sh/hook-delete-policy" "before-hook-creation") }}
apiVersion: v1
kind: Pod
metadata: {{- merge (include "arena.metadata" (list . "test") | fromYaml) $hook $pod.metadata | toYaml | nindent 2 }}
spec: {{- toYaml $pod.spec | nindent 2 }}
