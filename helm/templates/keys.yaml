{{- /*
Made only while it is missing, and as a hook, so that the release does not own it: no upgrade, rollback or uninstall
changes it, even after a key was replaced by hand. It has to outlast the release, as the trial's volume does.
*/}}
{{- $isNeeded := or (not .Values.existingSecret) (include "arena.isTrial" .Values.postgres) (include "arena.isTrial" .Values.redis) }}
{{- if and $isNeeded (not (lookup "v1" "Secret" .Release.Namespace (include "arena.generatedSecret" .))) }}
apiVersion: v1
kind: Secret
metadata:
  {{- include "arena.metadata" (list . "keys") | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
data:
  {{- range list "secret" "admin-key" "postgres-password" "redis-password" }}
  {{ . }}: {{ randAlphaNum 48 | b64enc }}
  {{- end }}
{{- end }}
